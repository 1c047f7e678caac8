use std::path::{Path, PathBuf};

use clap::Args;
use trowel_engine::Page;
use trowel_model::file;
use url::Url;

use super::pages::{Source, read_page, sources};
use super::{CliError, Common, Outcome, print};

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
        let scraper = trowel_engine::suggest(&parsed_page(&self.page, self.url, common).await?);
        print(&file::write(&scraper))?;
        if scraper.actions.is_empty() {
            eprintln!("trowel: no list and no field was found in this page");
            return Ok(Outcome::WithErrors);
        }
        Ok(Outcome::Success)
    }
}

/// One page from a file, a URL or standard input.
pub async fn parsed_page(page: &Path, url: Option<Url>, common: &Common) -> Result<Page, CliError> {
    let unreadable = |cause: String| CliError::in_file(page.display(), cause);
    let raw = match &sources(&[page.into()])?[..] {
        [Source::Url(url)] => common.fetcher().await?.get(url).await?,
        [Source::File(path)] => {
            read_page(path, url.map(Into::into)).map_err(|cause| unreadable(cause.to_string()))?
        }
        _ => return Err(unreadable("name one page, not a folder".into())),
    };
    Page::parse(&raw.body, raw.facts).map_err(|error| unreadable(error.to_string()))
}
