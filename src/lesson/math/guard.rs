//! Both converters panic on a few formulas. Here that is a refusal like any other.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

thread_local! {
    static IS_CONVERTING: Cell<bool> = const { Cell::new(false) };
}

/// `None` if `convert` panics, which then prints nothing.
pub fn guarded<T>(convert: impl FnOnce() -> T) -> Option<T> {
    static QUIETING: Once = Once::new();
    QUIETING.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |report| {
            if !IS_CONVERTING.get() {
                usual(report);
            }
        }));
    });
    IS_CONVERTING.set(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(convert));
    IS_CONVERTING.set(false);
    outcome.ok()
}
