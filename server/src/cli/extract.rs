use std::io::{BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::Args;
use futures::{StreamExt, stream};
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;
use serde_json::json;
use trowel_engine::{Extraction, Page, Program};
use trowel_fetch::Fetcher;
use trowel_model::{Failure, Scraper, limits};
use url::Url;

use super::pages::{Source, read_input, read_page, sources};
use super::{CliError, Common, Outcome};

/// As many as a run would send to one host at once.
const DOWNLOADS_AT_ONCE: usize = 4;

#[derive(Args)]
pub struct Extract {
    /// A scraper file, a list of actions, or a reply of getScraperActions
    rules: PathBuf,
    /// A file, a folder, a URL, or - for standard input
    #[arg(required = true, value_name = "PAGE")]
    pages: Vec<PathBuf>,
    /// The address that the files came from, for their relative links
    #[arg(long, env = "TROWEL_URL", value_name = "BASE")]
    url: Option<Url>,
}

struct Extractor {
    program: Program,
    base: Option<String>,
    fetcher: Option<Fetcher>,
    has_cores_to_share: bool,
}

/// A page's line of output, and whether it holds an error.
type Line = (Vec<u8>, bool);

impl Extract {
    pub async fn run(self, common: &Common) -> Result<Outcome, CliError> {
        if self.pages.iter().chain([&self.rules]).filter(|path| *path == "-").count() > 1 {
            return Err(CliError::Call("standard input (-) can be read only once".into()));
        }
        let (_, program) = read_rules(&self.rules)?;
        let sources = sources(&self.pages)?;
        let downloads = sources.iter().any(|source| matches!(source, Source::Url(_)));
        let fetcher = if downloads { Some(common.fetcher().await?) } else { None };
        let cores = cores().min(sources.len());
        let extractor = Arc::new(Extractor {
            program,
            base: self.url.map(Into::into),
            fetcher,
            has_cores_to_share: cores > 1,
        });

        let progress = progress_bar(sources.len());
        let mut output = BufWriter::with_capacity(1 << 16, std::io::stdout().lock());
        let mut outcome = Outcome::Success;
        let at_once = if downloads { DOWNLOADS_AT_ONCE } else { 4 * cores };
        let mut lines = stream::iter(sources).map(|source| extractor.clone().line(source)).buffered(at_once);
        while let Some((line, has_errors)) = lines.next().await {
            output
                .write_all(&line)
                .and_then(|()| if downloads { output.flush() } else { Ok(()) })
                .map_err(CliError::output)?;
            outcome = if has_errors { Outcome::WithErrors } else { outcome };
            progress.inc(1);
        }
        progress.finish_and_clear();
        output.flush().map(|()| outcome).map_err(CliError::output)
    }
}

pub fn read_rules(path: &Path) -> Result<(Scraper, Program), CliError> {
    let source = path.display();
    let bytes = read_input(path, limits::FILE_BYTES).map_err(|cause| CliError::in_file(&source, cause))?;
    let scraper =
        trowel_service::read_scraper_file(&bytes).map_err(|problem| CliError::in_file(&source, problem))?;
    let program = trowel_engine::compile(&scraper.actions)
        .map_err(|problems| CliError::in_file(&source, Failure::Invalid(problems)))?;
    Ok((scraper, program))
}

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// It is drawn only where standard error is a terminal and the lines go elsewhere.
fn progress_bar(pages: usize) -> ProgressBar {
    match ProgressStyle::with_template("{wide_bar} {pos}/{len} pages, {eta} left") {
        Ok(style) if pages > 1 && !std::io::stdout().is_terminal() => {
            ProgressBar::new(pages as u64).with_style(style)
        }
        _ => ProgressBar::hidden(),
    }
}

impl Extractor {
    async fn line(self: Arc<Self>, source: Source) -> Line {
        let name = source.name();
        let download = match (&source, &self.fetcher) {
            (Source::Url(url), Some(fetcher)) => {
                Some(fetcher.get(url).await.map_err(|error| error.to_string()))
            }
            _ => None,
        };
        let shares_cores = self.has_cores_to_share;
        let work = move || {
            let raw = download.unwrap_or_else(|| {
                read_page(source.as_path(), self.base.clone()).map_err(|cause| cause.to_string())
            });
            let page =
                raw.and_then(|raw| Page::parse(&raw.body, raw.facts).map_err(|error| error.to_string()));
            write_line(&source.name(), page.map(|page| self.program.evaluate(&page)))
        };
        match shares_cores {
            true => tokio::task::spawn_blocking(work)
                .await
                .unwrap_or_else(|error| write_line(&name, Err(error.to_string()))),
            false => work(),
        }
    }
}

fn write_line(page: &str, result: Result<Extraction, String>) -> Line {
    #[derive(Serialize)]
    struct Extracted<'a> {
        page: &'a str,
        #[serde(flatten)]
        extraction: &'a Extraction,
    }
    let line = match &result {
        Ok(extraction) => serde_json::to_vec(&Extracted { page, extraction }),
        Err(message) => {
            eprintln!("trowel: {page}: {message}");
            serde_json::to_vec(
                &json!({"page": page, "data": null, "errors": {"page": {"message": message, "count": 1}}}),
            )
        }
    };
    match line {
        Ok(mut line) => {
            line.push(b'\n');
            (line, !result.is_ok_and(|extraction| extraction.errors.is_empty()))
        }
        Err(error) => write_line(page, Err(error.to_string())),
    }
}
