//! Reads a question whose answer is a word or a short text.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use unicode_normalization::UnicodeNormalization;

use super::answer::Resolver;
use super::choices::any_of;
use super::feedback::{self, Feedback};
use super::marking::{self, Marking, QuestionType};
use crate::base::fault::Fault;
use crate::lesson::prose::Prose;
use crate::play::question::key::Key;
use crate::play::question::word::{Spelling, WordKey};
use crate::source::{At, Scalar, Table, limits};

/// Half-width kana and their like. Elsewhere, compatibility forms would make `x²` the same as `x2`.
const HALF_WIDTH: std::ops::RangeInclusive<char> = '\u{ff5f}'..='\u{ffee}';

/// Letters whose stroke people take for an accent, though Unicode does not.
const STROKED: [(char, char); 4] = [('ø', 'o'), ('ł', 'l'), ('đ', 'd'), ('ħ', 'h')];

/// Each character beyond ASCII that [`fold`] changes, with what it becomes.
static FOLDED: LazyLock<Vec<(char, String)>> = LazyLock::new(|| {
    let folded = ('\u{80}'..='\u{ffff}').map(|character| (character, fold(character)));
    let changes = |(character, form): &(char, String)| !form.chars().eq([*character]);
    folded.filter(|pair| changes(pair) || stroked(pair.0).is_some()).collect()
});

pub fn read(
    keys: &mut Table,
    prose: &mut Prose,
    resolver: &mut Resolver,
) -> Result<Marking, Vec<Fault>> {
    let feedback = feedback::read(keys, prose, resolver)?;
    let answer = keys.take("answer")?.map(|Scalar(text)| resolver.resolve(&text)).transpose()?;
    let answers = marking::with_accepted(answer, keys, resolver)?;
    let keeps_accents = keys.take("accents")?.unwrap_or(true);
    let written: Vec<_> =
        answers.iter().map(|answer| answer.with(answer.value.to_string())).collect();
    let mut accepted = written.clone();
    for answer in &answers {
        accepted.extend(answer.value.other_names().iter().map(|name| answer.with(name.clone())));
    }
    let key = key(&accepted, &feedback, keeps_accents)?;
    let written: Vec<_> = written.into_iter().map(|text| text.value).collect();
    Ok(Marking {
        question_type: QuestionType::Word,
        meaning: Spelling::bare(false).plain(&folded(&written[0], false)),
        answer: any_of(&written, prose.words),
        is_proved: marking::all_proved(&answers),
        key: Key::Word(key),
    })
}

pub fn key(
    answers: &[At<String>],
    feedback: &[Feedback],
    keeps_accents: bool,
) -> Result<WordKey, Fault> {
    let bare = Spelling::bare(keeps_accents);
    let plain = |text: &str| bare.plain(&folded(text, keeps_accents));
    let mut right = Vec::new();
    for answer in answers {
        let form = plain(&answer.value);
        if form.is_empty() || answer.value.chars().count() > limits::MAX_ENTRY_CHARS {
            let limit = limits::MAX_ENTRY_CHARS;
            return Err(answer.fault(format!("a typed answer has 1 to {limit} characters")));
        }
        right.push(form);
    }
    let mut by_word = Vec::new();
    for line in feedback {
        let wrong = plain(&line.wrong_answer.value.to_string());
        if right.contains(&wrong) {
            return Err(line.is_for_right_answer());
        }
        by_word.push((wrong, line.html.clone()));
    }
    let known = right.iter().chain(by_word.iter().map(|(wrong, _)| wrong));
    let variants = variants(&known.flat_map(|word| word.chars()).collect(), &bare);
    Ok(WordKey {
        right,
        opposites: Vec::new(),
        feedback: by_word,
        spelling: Spelling { variants, ..bare },
    })
}

impl Spelling {
    /// One for text that is already folded.
    fn bare(keeps_accents: bool) -> Self {
        Self { keeps_accents, variants: Vec::new() }
    }
}

/// The characters whose plain form has only letters of this `alphabet`, by that form.
fn variants(alphabet: &BTreeSet<char>, bare: &Spelling) -> Vec<(String, String)> {
    let mut variants = BTreeMap::<String, String>::new();
    for (character, form) in FOLDED.iter() {
        let form = bare.plain(&without_strokes(form, bare.keeps_accents));
        if form.chars().all(|part| alphabet.contains(&part)) {
            variants.entry(form).or_default().push(*character);
        }
    }
    variants.into_iter().collect()
}

/// In lower case, and with its accents apart. The way through upper case joins `ς` with `σ`, and
/// `ß` with `ss`.
fn fold(character: char) -> String {
    let upper = character.to_lowercase().flat_map(char::to_uppercase);
    let lower = upper.flat_map(char::to_lowercase);
    if HALF_WIDTH.contains(&character) { lower.nfkd().collect() } else { lower.nfd().collect() }
}

fn folded(text: &str, keeps_accents: bool) -> String {
    without_strokes(&text.chars().map(fold).collect::<String>(), keeps_accents)
}

fn without_strokes(folded: &str, keeps_accents: bool) -> String {
    if keeps_accents {
        return folded.to_owned();
    }
    folded.chars().map(|letter| stroked(letter).unwrap_or(letter)).collect()
}

/// The letter under the stroke.
fn stroked(letter: char) -> Option<char> {
    STROKED.iter().find(|(known, _)| *known == letter).map(|(_, plain)| *plain)
}
