//! The command line. Data goes to standard output, and messages to standard error.

mod checks;
mod error;
mod extract;
mod pages;
mod serve;
mod suggest;
mod transfer;
mod user;

use std::io::Write;
use std::net::IpAddr;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Args, Parser, Subcommand};
use ipnet::IpNet;
use trowel_fetch::{Fetcher, Guard};
use trowel_service::{Config, Service};

use error::{CliError, Outcome};

/// Edit web-scraping rules in the browser, and apply them to pages.
#[derive(Parser)]
#[command(name = "trowel", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    common: Common,
}

#[derive(Args)]
#[command(next_help_heading = "Common options")]
struct Common {
    /// The folder for the database and the saved pages
    #[arg(long, global = true, env = "TROWEL_DATA", value_name = "DIR", default_value = "trowel-data")]
    data: PathBuf,
    /// A postgres:// or sqlite: address [default: trowel.db in the data folder]
    #[arg(long, global = true, env = "TROWEL_DATABASE", value_name = "URL", hide_env_values = true)]
    database: Option<String>,
    /// A private network or address that may be fetched from; can be repeated
    #[arg(long, global = true, env = "TROWEL_ALLOW_NET", value_name = "CIDR", value_delimiter = ',', value_parser = network)]
    allow_net: Vec<IpNet>,
}

#[derive(Subcommand)]
enum Command {
    /// Serve the web app
    Serve(serve::Serve),
    /// Apply rules to pages, and print one line of JSON for each page
    Extract(extract::Extract),
    /// Print a scraper file for a page's main list, or for its fields
    Suggest(suggest::Suggest),
    /// Store a scraper file, and publish it if it is valid
    Import(transfer::Import),
    /// Print a scraper as a file
    Export(transfer::Export),
    /// Check a scraper's draft against the pinned results of its samples
    Test(checks::Test),
    /// Print a scraper file with its broken selectors mended for a new page
    Repair(checks::Repair),
    /// Print the JSON Schema of the scraper file
    Schema,
    /// Manage the users of the web app
    #[command(subcommand)]
    User(user::User),
}

fn network(text: &str) -> Result<IpNet, &'static str> {
    let text = text.trim();
    text.parse()
        .or_else(|_| text.parse::<IpAddr>().map(IpNet::from))
        .map_err(|_| "expected a network such as 192.168.1.0/24, or one address")
}

impl Common {
    /// Also starts the demo shop, which only this client can reach by its name.
    async fn fetcher(&self) -> Result<Fetcher, CliError> {
        let demo = crate::demo::start().await.map_err(CliError::io("the demo shop could not start"))?;
        Ok(Fetcher::new(Guard { allowed: self.allow_net.clone(), demo: Some(demo) })?)
    }

    async fn open(&self) -> Result<Service, CliError> {
        Ok(Service::open(Config {
            data: self.data.clone(),
            database: self.database.clone(),
            fetcher: self.fetcher().await?,
        })
        .await?)
    }

    /// For commands that have nothing to do in a new data folder, where a typo would make one.
    async fn open_existing(&self) -> Result<Service, CliError> {
        if self.database.is_none() && !self.data.is_dir() {
            return Err(CliError::Call(format!(
                "there is no data folder {}; name yours with --data",
                self.data.display()
            )));
        }
        self.open().await
    }
}

fn print(text: &str) -> Result<(), CliError> {
    std::io::stdout().write_all(text.as_bytes()).map_err(CliError::output)
}

pub fn main() -> ExitCode {
    let Cli { command, common } = Cli::parse();
    let mut runtime = match command {
        Command::Serve(_) => tokio::runtime::Builder::new_multi_thread(),
        _ => tokio::runtime::Builder::new_current_thread(),
    };
    if matches!(command, Command::Extract(_)) {
        // Each thread holds one parsed page, so more threads than cores would only cost memory.
        runtime.max_blocking_threads(extract::cores());
    }
    let run = async {
        match command {
            Command::Serve(serve) => serve.run(&common).await,
            Command::Extract(extract) => extract.run(&common).await,
            Command::Suggest(suggest) => suggest.run(&common).await,
            Command::Import(import) => import.run(&common).await,
            Command::Export(export) => export.run(&common).await,
            Command::Test(test) => test.run(&common).await,
            Command::Repair(repair) => repair.run(&common).await,
            Command::Schema => {
                print(&format!("{:#}\n", trowel_model::file::schema())).map(|()| Outcome::Success)
            }
            Command::User(user) => user.run(&common).await,
        }
    };
    let runtime = runtime.enable_all().build().map_err(CliError::io("Trowel could not start"));
    error::exit_code(runtime.and_then(|runtime| runtime.block_on(run)))
}
