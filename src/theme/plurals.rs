//! A language's plural forms, by Unicode's CLDR.
//!
//! A string gives them by name, as `{n|one:…|few:…|other:…}`, or all in order. Both become the six
//! forms that [`Words`](crate::base::words::Words) picks from, so no checker holds any rule.

use icu_locale_core::Locale;
use icu_plurals::{PluralCategory, PluralRules};

use crate::base::fault::Fault;
use crate::base::words::{PLURAL_FORMS, next_placeholder};
use crate::source::At;

const CATEGORIES: [(&str, PluralCategory); PLURAL_FORMS] = [
    ("zero", PluralCategory::Zero),
    ("one", PluralCategory::One),
    ("two", PluralCategory::Two),
    ("few", PluralCategory::Few),
    ("many", PluralCategory::Many),
    ("other", PluralCategory::Other),
];

pub struct Plurals {
    rules: PluralRules,
}

fn index_of(category: PluralCategory) -> usize {
    CATEGORIES.iter().position(|(_, it)| *it == category).expect("all are listed")
}

/// The index of the category that a form names, and the form without that name.
fn named(form: &str) -> Option<(usize, &str)> {
    let (name, text) = form.split_once(':')?;
    Some((CATEGORIES.iter().position(|(known, _)| *known == name.trim())?, text))
}

/// Whether a string that is spelt out needs the language's table.
pub fn are_used_in(string: &str) -> bool {
    string.matches('|').count() >= PLURAL_FORMS
}

impl Plurals {
    /// A language that CLDR does not know has only `other`.
    pub fn of(tag: &str) -> Self {
        let locale = Locale::try_from_str(tag).unwrap_or(Locale::UNKNOWN);
        let rules = PluralRules::try_new_cardinal(locale.into()).expect("any locale falls back");
        Self { rules }
    }

    pub fn table(&self) -> String {
        let numbers = (0..200_u32).chain([1_000_000]);
        numbers.map(|number| index_of(self.rules.category_for(number)).to_string()).collect()
    }

    pub fn spell_out(&self, string: &At<String>) -> Result<String, Fault> {
        let mut spelt = String::new();
        let mut rest = string.value.as_str();
        while let Some((before, placeholder, after)) = next_placeholder(rest) {
            let mut parts: Vec<_> = placeholder.split('|').collect();
            let forms = &parts[1..];
            if forms.len() > 2 || (!forms.is_empty() && forms.iter().all(|it| named(it).is_some()))
            {
                let all = self.all_forms(forms).map_err(|message| string.fault(message))?;
                parts.splice(1.., all);
            }
            spelt.push_str(&format!("{before}{{{}}}", parts.join("|")));
            rest = after;
        }
        Ok(spelt + rest)
    }

    /// A form that is not given is the same as the last.
    fn all_forms<'f>(&self, forms: &[&'f str]) -> Result<[&'f str; PLURAL_FORMS], String> {
        let mut own: Vec<_> = self.rules.categories().map(index_of).collect();
        own.sort_unstable();
        let names = || own.iter().map(|it| CATEGORIES[*it].0).collect::<Vec<_>>().join(", ");
        let given = match forms.iter().map(|form| named(form)).collect::<Option<Vec<_>>>() {
            Some(given) => given,
            None if forms.len() <= own.len() => own.iter().copied().zip(forms.to_vec()).collect(),
            None => return Err(format!("this language's plural forms are only: {}", names())),
        };
        let (_, last) = given.iter().max_by_key(|(index, _)| *index).expect("there is a form");
        let mut all = [*last; PLURAL_FORMS];
        for (index, text) in given {
            all[index] = text;
        }
        Ok(all)
    }
}
