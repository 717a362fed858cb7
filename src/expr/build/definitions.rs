//! An author's named expressions and functions, as `[let]` holds them.

use super::{Expression, is_name, problem};
use crate::base::fault::Fault;

/// Each may use only those before it, so there is no recursion.
#[derive(Default)]
pub struct Definitions(Vec<Definition>);

pub(super) struct Definition {
    pub signature: Signature,
    /// `None` if it has errors, which are reported where it is written.
    pub body: Option<Expression>,
}

/// `half`, or `near(a, b)`.
pub struct Signature {
    pub name: String,
    /// Only a function has them.
    pub parameters: Option<Vec<String>>,
}

impl Signature {
    /// A fault has no place.
    pub fn read(text: &str) -> Result<Self, Fault> {
        let Some((name, parameters)) =
            text.trim().strip_suffix(')').and_then(|t| t.split_once('('))
        else {
            return Ok(Self { name: checked_name(text)?, parameters: None });
        };
        let mut names = Vec::new();
        for parameter in parameters.split(',') {
            let parameter = checked_name(parameter)?;
            if names.contains(&parameter) {
                return Err(problem(format!("there are two parameters called `{parameter}`")));
            }
            names.push(parameter);
        }
        Ok(Self { name: checked_name(name)?, parameters: Some(names) })
    }
}

fn checked_name(text: &str) -> Result<String, Fault> {
    let name = text.trim();
    if is_name(name) {
        return Ok(name.to_owned());
    }
    let fault = problem(format!("`{name}` cannot be a name"));
    Err(fault.help("use letters, digits and `_`, with a letter first, and no keyword such as `in`"))
}

impl Definitions {
    pub const NONE: &'static Self = &Self(Vec::new());

    pub fn add(&mut self, signature: Signature, body: Option<Expression>) {
        self.0.push(Definition { signature, body });
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.iter().any(|definition| definition.signature.name == name)
    }

    pub(super) fn all(&self) -> &[Definition] {
        &self.0
    }
}
