//! Settles the size and the options that a genre is asked for.

use std::ops::RangeInclusive;

use super::recipe::Recipe;
use super::sheet::Sheet;
use crate::base::fault::Fault;
use crate::engine::build::Grade;
use crate::expr::build::{Bindings, Value};
use crate::fixture::authored::Written;
use crate::fixture::board::value_of;
use crate::fixture::{GenreRequest, Refusal, Size};
use crate::source::{Diagnostic, quoted_list};

/// Of a genre that does not say.
const USUAL_SIDES: RangeInclusive<i32> = 3..=25;

pub struct Settings {
    pub size: Size,
    /// The options, `difficulty`, `width` and `height`, and the inputs as they are at first.
    pub names: Bindings,
    /// As they would be typed.
    pub flags: String,
}

fn usage(fault: Fault) -> Refusal {
    Refusal::Usage(Diagnostic::of_argument(fault))
}

impl Settings {
    /// It also drops the recipe's steps that do not apply.
    pub fn settle(
        request: &GenreRequest,
        grade: Grade,
        recipe: &mut Recipe,
    ) -> Result<Self, Refusal> {
        let in_genre = |fault| Refusal::Failed(vec![request.genre.text.error(fault)]);
        let (mut names, options) = read_options(request, recipe).map_err(usage)?;
        names.push(("difficulty".to_owned(), grade.name().to_owned().into()));
        let sides = allowed_sides(recipe, &names).map_err(in_genre)?;
        let size = match request.size {
            Some(size) => size,
            None => usual_size(recipe, &names).map_err(in_genre)?,
        };
        check_size(size, &sides, recipe.is_square, &request.genre.name).map_err(usage)?;
        names.push(("width".to_owned(), Value::count(size.width as usize)));
        names.push(("height".to_owned(), Value::count(size.height as usize)));
        names.splice(0..0, recipe.inputs.iter().map(|(name, input)| input.at_first(name, size)));

        for step in std::mem::take(&mut recipe.steps) {
            let test = step.condition.as_ref().map(|test| evaluate(test, recipe, &names));
            if test.transpose().map_err(in_genre)?.is_none_or(|it| it.truth() == Some(true)) {
                recipe.steps.push(step);
            }
        }
        let mut flags = format!("--size {size}{options}");
        if request.extra_clues > 0 {
            if recipe.first_blanked().is_none() {
                let name = &request.genre.name;
                let fault = Fault::new(0..0, format!("this `{name}` always has all its clues"));
                return Err(usage(fault.help("leave out --extra-clues")));
            }
            flags += &format!(" --extra-clues {}", request.extra_clues);
        }
        Ok(Self { size, names, flags })
    }
}

/// Each option with its value, and the flags for those that were given.
fn read_options(request: &GenreRequest, recipe: &Recipe) -> Result<(Bindings, String), Fault> {
    let mut options = recipe.options.clone();
    let mut flags = String::new();
    for (name, typed) in &request.options {
        if options.is_empty() {
            let fault = Fault::new(0..0, format!("`{}` has no options", request.genre.name));
            return Err(fault.help("leave out --with"));
        }
        let Some((_, value)) = options.iter_mut().find(|(known, _)| known == name) else {
            let names: Vec<_> = recipe.options.iter().map(|(name, _)| name).collect();
            return Err(Fault::unknown(0..0, "option", name, &names));
        };
        let given = match typed.as_deref() {
            None | Some("true") => true.into(),
            Some("false") => false.into(),
            Some(text) => value_of(text),
        };
        if given.sort() != value.sort() {
            let fault = Fault::new(0..0, format!("the option `{name}` is {}", value.sort()));
            return Err(fault.help(format!("write it as in --with {name}={value}")));
        }
        *value = given;
        flags += &format!(" --with {name}");
        flags.extend(typed.as_ref().map(|text| format!("={text}")));
    }
    Ok((options, flags))
}

fn evaluate(written: &Written, recipe: &Recipe, names: &Bindings) -> Result<Value, Fault> {
    Sheet::boardless(names.clone()).expander(recipe).expand_known(written, "this")
}

fn side(value: &Value, written: &Written) -> Result<i32, Fault> {
    let whole = value.require_whole().map_err(|fault| fault.at(&written.text.span))?;
    written.text.with(whole.to_i64().unwrap_or(i64::MAX)).within("a size", 1..=Size::MAX_SIDE)
}

fn allowed_sides(recipe: &Recipe, names: &Bindings) -> Result<Vec<i32>, Fault> {
    let Some(sizes) = &recipe.sizes else {
        return Ok(USUAL_SIDES.collect());
    };
    let list = evaluate(sizes, recipe, names)?;
    let items = list.require_items().map_err(|fault| fault.at(&sizes.text.span))?;
    items.iter().map(|item| side(item, sizes)).collect()
}

fn usual_size(recipe: &Recipe, names: &Bindings) -> Result<Size, Fault> {
    let side = side(&evaluate(&recipe.size, recipe, names)?, &recipe.size)?;
    Ok(Size { width: side, height: side })
}

fn check_size(size: Size, sides: &[i32], is_square: bool, genre: &str) -> Result<(), Fault> {
    let help = if is_square && size.width != size.height {
        "it is square: write one number".to_owned()
    } else if sides.contains(&size.width) && sides.contains(&size.height) {
        return Ok(());
    } else if let [first, _, .., last] = sides
        && sides.iter().copied().eq(*first..=*last)
    {
        format!("its sides are from {first} to {last}")
    } else {
        let sides: Vec<_> = sides.iter().map(i32::to_string).collect();
        format!("its sides can be {}", quoted_list(&sides))
    };
    Err(Fault::new(0..0, format!("this `{genre}` cannot have the size {size}")).help(help))
}
