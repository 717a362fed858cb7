//! Rules, widgets, and the session around each widget.
//!
//! A kind states its [`rules::Rules`], and makes them playable with one of the shared widgets: the
//! `builder`, a `stepper`, a game of `rounds`, or the replay of an exact `cover`.

pub mod board;
#[cfg(feature = "site")]
pub mod build;
pub mod builder;
pub mod cover;
pub mod drawn;
pub mod hint;
pub mod question;
pub mod rounds;
pub mod rules;
pub mod seal;
pub mod session;
pub mod stepper;
pub mod unpack;
pub mod widget;
