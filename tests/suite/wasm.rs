//! Plays the widgets of a built page, in the native checker and in the committed wasm at once.
//! Every reply must be the same from both.

use std::io::Write;

use flate2::write::GzEncoder;
use puzzlepress::Checker;
use serde_json::{Value, json};
use wasmi::{Engine, Instance, Linker, Module, Store};

use crate::harness::{between, repository, tree};
use crate::strings;

pub struct Widget {
    native: Checker,
    store: Store<()>,
    instance: Instance,
    pub reply: Value,
}

impl Widget {
    /// Each of a page's widgets, in order.
    pub fn all_on(page: &str) -> Vec<Self> {
        let open = |tag: &str| {
            Self::open(tag.split('"').next().unwrap(), between(tag, "data-spec=\"", "\"")[0])
        };
        between(page, "data-checker=\"", ">").into_iter().map(open).collect()
    }

    fn open(module: &str, spec: &str) -> Self {
        let engine = Engine::default();
        let wasm = Module::new(
            &engine,
            std::fs::read(repository(&format!("src/checker/wasm/{module}.wasm"))).unwrap(),
        )
        .unwrap();
        let mut store = Store::new(&engine, ());
        let instance = Linker::new(&engine).instantiate_and_start(&mut store, &wasm).unwrap();
        let mut widget = Self { native: Checker::default(), store, instance, reply: Value::Null };
        widget.ask(&json!({ "op": "words", "words": strings::of_language("en") }).to_string());
        widget.reply =
            widget.ask(&json!({ "op": "open", "module": module, "spec": spec }).to_string());
        widget
    }

    #[track_caller]
    pub fn ask(&mut self, request: &str) -> Value {
        let Self { store, instance, .. } = self;
        let buffer = instance.get_typed_func::<u32, u32>(&*store, "buffer").unwrap();
        let memory = instance.get_memory(&*store, "memory").unwrap();
        let address = buffer.call(&mut *store, request.len() as u32).unwrap();
        memory.write(&mut *store, address as usize, request.as_bytes()).unwrap();
        let respond = instance.get_typed_func::<(), u32>(&*store, "respond").unwrap();
        let length =
            respond.call(&mut *store, ()).unwrap_or_else(|trap| panic!("{trap} on {request}"));
        let address = buffer.call(&mut *store, length).unwrap() as usize;
        let reply = str::from_utf8(&memory.data(&*store)[address..][..length as usize]).unwrap();
        assert_eq!(reply, self.native.respond(request), "on {request}");
        serde_json::from_str(reply).unwrap()
    }

    #[track_caller]
    pub fn submit(&mut self, action: &str, values: &[&str]) -> &mut Self {
        self.reply = self.ask(
            &json!({ "op": "act", "session": 0, "action": action, "values": values }).to_string(),
        );
        self
    }

    #[track_caller]
    pub fn act(&mut self, actions: &[&str]) -> &mut Self {
        actions.iter().fold(self, |widget, action| widget.submit(action, &[]))
    }

    /// Whether the position was accepted.
    pub fn restore(&mut self, position: &str) -> bool {
        self.go_to("restore", position)
    }

    /// As a link does. Whether the position was accepted.
    pub fn visit(&mut self, position: &str) -> bool {
        self.go_to("visit", position)
    }

    fn go_to(&mut self, op: &str, position: &str) -> bool {
        let reply = self.ask(&json!({ "op": op, "session": 0, "position": position }).to_string());
        let is_accepted = reply.get("error").is_none();
        if is_accepted {
            self.reply = reply;
        }
        is_accepted
    }

    pub fn html(&self) -> &str {
        self.reply["html"].as_str().unwrap()
    }

    pub fn position(&self) -> String {
        self.reply["position"].as_str().unwrap().to_owned()
    }

    pub fn is_done(&self) -> bool {
        self.reply["done"] == true
    }

    /// The message, without the tags that only lay it out.
    pub fn status(&self) -> String {
        let from_tag = between(self.html(), "role=\"status\"", "</div>")[0];
        let markup = from_tag.split_once('>').unwrap().1.to_owned();
        let tags = ["<p>", "</p>", "<span class=\"unbroken\">", "</span>"];
        tags.iter().fold(markup, |text, tag| text.replace(tag, ""))
    }

    /// Whether a button that is not disabled sends this action.
    pub fn offers(&self, action: &str) -> bool {
        let sends = format!("data-do=\"{action}\"");
        let buttons = between(self.html(), "<button", ">");
        buttons.iter().any(|tag| tag.contains(&sends) && !tag.contains("aria-disabled"))
    }

    /// The value of the counter with this label.
    pub fn counter(&self, label: &str) -> &str {
        between(self.html(), &format!("<dt>{label}</dt><dd>"), "<")[0]
    }
}

#[test]
fn each_checker_is_small_and_names_no_folder_of_its_builder() {
    let checkers = tree(&repository("src/checker/wasm"));
    assert!(checkers.len() >= 2);
    for (name, wasm) in checkers {
        let mut gzip = GzEncoder::new(Vec::new(), flate2::Compression::default());
        gzip.write_all(&wasm).unwrap();
        let size = gzip.finish().unwrap().len();
        // These two run any author's rules, and have a limit of their own.
        let runs_any_rules = ["logic.wasm", "moves.wasm"].contains(&name.as_str());
        let limit = if runs_any_rules { 96 << 10 } else { 64 << 10 };
        assert!(size <= limit, "{name} is {size} bytes gzipped");
        let text = String::from_utf8_lossy(&wasm);
        assert!(
            ["/root/", "/home/", "/Users/", "registry/src"].iter().all(|path| !text.contains(path)),
            "{name}"
        );
    }
}
