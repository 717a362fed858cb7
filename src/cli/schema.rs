//! `puzzlepress schema`.

use schemars::generate::SchemaSettings;

use super::{Failure, report};
use crate::site::Config;
use crate::{fixture, kinds};

/// Print a JSON Schema, so that an editor can complete and check TOML files
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  puzzlepress schema fixture > schemas/fixture.json")]
pub struct Schema {
    #[arg(value_enum, ignore_case = true)]
    of: Subject,
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Subject {
    /// A puzzle of any kind
    Fixture,
    /// site.toml
    Site,
}

impl Subject {
    /// In draft 7 and with no references, which is what most TOML editors can read.
    pub fn schema(self) -> String {
        let mut settings = SchemaSettings::draft07();
        settings.inline_subschemas = true;
        let draft = settings.meta_schema.clone();
        let mut schemas = settings.into_generator();
        let mut schema = match self {
            Self::Fixture => fixture::schema(kinds::ALL, &mut schemas),
            Self::Site => Config::schema(&mut schemas),
        };
        schema.insert("$schema".to_owned(), draft.into());
        format!("{:#}\n", schema.as_value())
    }
}

impl Schema {
    pub(super) fn run(self) -> Result<(), Failure> {
        report::result(&self.of.schema())
    }
}
