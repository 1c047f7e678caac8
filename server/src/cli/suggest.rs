use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use trowel_engine::Page;
use trowel_model::file;
use url::Url;

use super::pages::{Source, read_page, sources};
use super::{CliError, Common, Outcome};

#[derive(Args)]
pub struct Suggest {
    /// A file, a URL, or - for standard input
    page: PathBuf,
    /// The address that the file came from
    #[arg(long, env = "TROWEL_URL", value_name = "BASE")]
    url: Option<Url>,
}

impl Suggest {
    pub async fn run(self, common: &Common) -> Result<Outcome, CliError> {
        let unreadable = |cause: String| CliError::in_file(self.page.display(), cause);
        let raw = match &sources(std::slice::from_ref(&self.page))?[..] {
            [Source::Url(url)] => common.fetcher().await?.get(url).await?,
            [Source::File(path)] => {
                read_page(path, self.url.map(Into::into)).map_err(|cause| unreadable(cause.to_string()))?
            }
            _ => return Err(unreadable("name one page, not a folder".into())),
        };
        let scraper = trowel_engine::suggest(
            &Page::parse(&raw.body, raw.facts).map_err(|error| unreadable(error.to_string()))?,
        );
        std::io::stdout().write_all(file::write(&scraper).as_bytes()).map_err(CliError::output)?;
        if scraper.actions.is_empty() {
            eprintln!("trowel: no list and no field was found in this page");
            return Ok(Outcome::WithErrors);
        }
        Ok(Outcome::Success)
    }
}
