use std::path::PathBuf;

use clap::Args;
use clap::builder::BoolishValueParser;
use trowel_model::{Failure, limits};
use trowel_service::{Actor, Error, ExportOptions, ImportOptions};

use super::pages::read_input;
use super::{CliError, Common, Outcome, print};

#[derive(Args)]
pub struct Import {
    /// A scraper file, or - for standard input
    source: PathBuf,
    /// The name to store it under [default: the file's]
    #[arg(long, env = "TROWEL_NAME")]
    name: Option<String>,
    /// The ident to store it under [default: the file's]
    #[arg(long, env = "TROWEL_IDENT")]
    ident: Option<String>,
    /// Replace the scraper that has this ident, keeping its samples and versions
    #[arg(long, env = "TROWEL_REPLACE", value_parser = BoolishValueParser::new())]
    replace: bool,
}

impl Import {
    pub async fn run(self, common: &Common) -> Result<Outcome, CliError> {
        let Self { source, name, ident, replace } = self;
        let in_file = |problems: String| CliError::in_file(source.display(), problems);
        let bytes = read_input(&source, limits::FILE_BYTES).map_err(|cause| in_file(cause.to_string()))?;
        let file_name = if source == *"-" { String::new() } else { source.to_string_lossy().into() };
        let service = common.open().await?;
        let imported =
            service.import(&Actor::Operator, &bytes, ImportOptions { file_name, name, ident, replace }).await;
        service.close().await;
        match imported {
            Ok(imported) if imported.problems.is_empty() => {
                eprintln!("Imported and published “{}”.", imported.ident)
            }
            Ok(imported) => {
                let advice = format!("“{}” is stored as a draft, and is not published", imported.ident);
                return Err(in_file(format!("{}\n{advice}", Failure::Invalid(imported.problems))));
            }
            Err(Error::Refused(Failure::Invalid(problems))) => {
                let line = |problem: &trowel_model::Problem| match problem.field.as_str() {
                    "file" => problem.message.clone(),
                    field => format!("{problem} (see --{field} and --replace)"),
                };
                return Err(in_file(problems.iter().map(line).collect::<Vec<_>>().join("\n")));
            }
            Err(other) => return Err(other.into()),
        }
        Ok(Outcome::Success)
    }
}

#[derive(Args)]
pub struct Export {
    ident: String,
    /// Print the published version, not the draft that the editor shows
    #[arg(long, env = "TROWEL_PUBLISHED", value_parser = BoolishValueParser::new())]
    published: bool,
    /// Put the sample pages and their pinned results into the file
    #[arg(long, env = "TROWEL_SAMPLES", value_parser = BoolishValueParser::new())]
    samples: bool,
}

impl Export {
    pub async fn run(self, common: &Common) -> Result<Outcome, CliError> {
        let service = common.open_existing().await?;
        let id = service.scraper_with_ident(&Actor::Operator, &self.ident).await?;
        let export = service
            .export(&Actor::Operator, id, ExportOptions { published: self.published, samples: self.samples })
            .await?;
        service.close().await;
        if export.has_unpublished_changes {
            eprintln!("This is the draft of “{}”, with changes that are not published.", export.ident);
        }
        print(&export.file).map(|()| Outcome::Success)
    }
}
