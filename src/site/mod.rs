//! Turns a site's sources into its output: read, solve, render, write.
//!
//! `compile` is a function from sources to output files and diagnostics. `destination` and `audits`
//! put its results on disk, both through `staging`. `pipeline` runs these in order for a command.

pub mod audits;
mod base_url;
mod cache;
mod catalogue;
pub mod class_set;
mod classroom;
mod compile;
mod config;
mod destination;
mod extras;
mod languages;
mod link_check;
mod listing;
mod manifest;
mod outline;
mod output;
mod page;
mod pages;
mod pipeline;
pub mod results;
pub mod scorm;
mod search;
mod sheets;
mod solving;
mod sources;
mod staging;
mod travel;
mod variables;

pub use base_url::BaseUrl;
pub use catalogue::Catalogue;
pub use compile::{Options, PreviousBuild};
pub use config::Config;
pub use destination::{Destination, resolve};
pub use output::{Nowhere, Output};
pub use pipeline::{Caching, Outcome, Pipeline};

use cache::Cache;

/// The folders that a site is made from, apart from the files at its top.
pub const SOURCE_FOLDERS: [&str; 5] = ["content", "static", "templates", "styles", "themes"];

/// Marks a step that only tidies up or saves work, and so may fail unreported.
pub fn best_effort<E>(_outcome: Result<(), E>) {}
