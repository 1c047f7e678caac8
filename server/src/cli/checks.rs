//! `trowel test` and `trowel repair`.

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::Args;
use trowel_model::{Mend, SampleCheck, SelectorType, file, tree};
use trowel_service::Actor;

use super::extract::read_rules;
use super::suggest::parsed_page;
use super::{CliError, Common, Outcome, print};

#[derive(Args)]
pub struct Test {
    ident: String,
}

impl Test {
    pub async fn run(self, common: &Common) -> Result<Outcome, CliError> {
        let service = common.open_existing().await?;
        let id = service.scraper_with_ident(&Actor::Operator, &self.ident).await?;
        let mut checks = service.review(&Actor::Operator, id).await?.checks;
        checks.retain(|check| check.is_pinned);
        if checks.is_empty() {
            return Err(CliError::Call(format!(
                "“{}” has no sample with a pinned result; pin one in the editor",
                self.ident
            )));
        }
        let mut output = std::io::stdout().lock();
        for SampleCheck { name, differences, .. } in &checks {
            let lines: String = differences.iter().map(|line| format!("    {line}\n")).collect();
            write!(output, "{} {name}\n{lines}", if differences.is_empty() { "ok  " } else { "FAIL" })
                .map_err(CliError::output)?;
        }
        let failed = checks.iter().filter(|check| !check.differences.is_empty()).count();
        writeln!(output, "{} passed, {failed} failed", checks.len() - failed).map_err(CliError::output)?;
        Ok(if failed == 0 { Outcome::Success } else { Outcome::WithErrors })
    }
}

#[derive(Args)]
pub struct Repair {
    /// A scraper file
    rules: PathBuf,
    /// A page on which the rules work
    old_page: PathBuf,
    /// A page on which they no longer do
    new_page: PathBuf,
}

impl Repair {
    pub async fn run(self, common: &Common) -> Result<Outcome, CliError> {
        let (mut scraper, _) = read_rules(&self.rules)?;
        let page = async |path: &Path| parsed_page(path, None, common).await;
        let mut outcome = Outcome::Success;
        for Mend { action, title, old_selector, was, proposal } in trowel_engine::repair(
            &scraper.actions,
            &page(&self.old_page).await?,
            &page(&self.new_page).await?,
        ) {
            eprintln!("{title}\n    was  {old_selector}  ({was})");
            match (proposal, tree::find_mut(&mut scraper.actions, action)) {
                (Some((selector, is)), Some(action)) => {
                    eprintln!("    now  {selector}  ({is})");
                    (action.rule.selector_type, action.rule.selector) = (SelectorType::Css, selector);
                }
                _ => {
                    eprintln!("    nothing in the new page is like it");
                    outcome = Outcome::WithErrors;
                }
            }
        }
        print(&file::write(&scraper)).map(|()| outcome)
    }
}
