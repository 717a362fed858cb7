//! The two halves of `serve`: noticing that a source has changed, and handing out the site from
//! memory with a signal to reload.

mod http;
mod server;
mod snapshot;
mod watcher;

pub use server::Server;
pub use snapshot::MemoryOutput;
pub use watcher::{Detection, Watcher};
