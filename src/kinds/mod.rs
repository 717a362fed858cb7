//! The registry of puzzle kinds. It is the only shared code that names one.

mod cube_pile;
mod logic;
mod marked_squares;
mod moves;
mod packing;
#[cfg(test)]
mod tests;
mod tiling;

use crate::play::question::Question;
use crate::play::unpack::unpack;
use crate::play::widget::{Spec, Widget};

/// Each kind has `play::Widgets` for the browser, and `build::Puzzle` for the build.
macro_rules! registry {
    ($($kind:ident,)*) => {
        /// Starts the widget that a page's data describes.
        pub fn launch(module: &str, spec: &[u8]) -> Option<Box<dyn Widget>> {
            launch_as::<Question>(module, spec)
                $(.or_else(|| launch_as::<$kind::play::Widgets>(module, spec)))*
        }

        #[cfg(feature = "site")]
        pub const ALL: &[crate::fixture::Registration] =
            &[$(crate::fixture::Registration::of::<$kind::build::Puzzle>()),*];
    };
}

registry! {
    marked_squares,
    packing,
    cube_pile,
    tiling,
    logic,
    moves,
}

fn launch_as<S: Spec>(module: &str, spec: &[u8]) -> Option<Box<dyn Widget>> {
    if const { is_compiled(S::MODULE) } && module == S::MODULE {
        unpack(spec).map(S::launch)
    } else {
        None
    }
}

/// Each wasm file is built with the name of its one module, so that the rest is left out of it.
const fn is_compiled(module: &str) -> bool {
    match option_env!("PUZZLEPRESS_CHECKER") {
        Some(only) => only.eq_ignore_ascii_case(module),
        None => true,
    }
}
