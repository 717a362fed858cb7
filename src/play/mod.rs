//! Rules, widgets, and the session around each widget.

mod hint;
pub mod question;
pub mod replay;
pub mod rounds;
pub mod rules;
pub mod seal;
pub mod session;
pub mod stepper;
pub mod widget;
