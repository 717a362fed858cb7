//! Warnings of expressions that are valid, but seldom mean what their author does.

use super::{Expander, Pending, Within};
use crate::base::fault::{Fault, Span};
use crate::expr::build::syntax::Node;
use crate::expr::build::{Expression, Value};

impl Expander<'_> {
    fn warn_once(&mut self, warning: Fault) {
        if !self.warnings.iter().any(|earlier| earlier.span == warning.span) {
            self.warnings.push(warning);
        }
    }

    pub(super) fn warn_of_places_on_both_sides(&mut self, left: &Value, right: &Value, span: Span) {
        if left.spot().is_none() {
            return;
        }
        // A list that is no list gets its error from the comparison.
        let items = self.algebra.items(right).unwrap_or_default();
        if items.iter().any(|item| item.value.spot().is_some()) {
            self.warn_once(Fault::of_places_on_both_sides(span));
        }
    }

    /// Whoever writes `c and c.beside` means the neighbours' values, and not that there are some.
    pub(super) fn warn_of_places_as_a_test(&mut self, value: &Value, span: Span) {
        if value.items().is_some_and(|items| items.iter().any(|item| item.spot().is_some())) {
            let warning = Fault::new(span, "a list of places is true whatever they hold");
            self.warn_once(warning.help("write `any(…)` or `all(…)` around it"));
        }
    }

    /// A place that holds words is compared with one that it never can hold, as in `pet.Ann == 'Cat'`.
    pub(super) fn warn_of_stray_word(
        &mut self,
        within: Within,
        place: &Value,
        word: &Value,
        written: &Expression,
    ) {
        let (Some(_), Some(text)) = (place.spot(), word.text()) else { return };
        let is_spelt_out = match &written.node {
            Node::Literal(_) => true,
            Node::Name(name) => name == text,
            _ => false,
        };
        // Under a `for`, it may be meant for some of the other places.
        let is_for_others =
            !self.bound.is_empty() && self.words.iter().any(|it| it.text() == Some(text));
        if !is_spelt_out || is_for_others {
            return;
        }
        let Ok(content) = self.algebra.content(place) else { return };
        let Some(&Pending::Held(index)) = content.pending().as_deref() else { return };
        let words: Option<Vec<_>> = self.algebra.domains[index].iter().map(Value::text).collect();
        if let Some(words) = words.filter(|words| !words.contains(&text)) {
            let unknown = Fault::unknown(within.text.locate(&written.span), "value", text, &words);
            let message = format!("this place can never hold `{text}`");
            self.warn_once(Fault { message, ..unknown });
        }
    }
}
