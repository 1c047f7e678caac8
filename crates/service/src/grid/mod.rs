//! What a grid can ask for, sent on to the use cases of its table.

mod actions;
mod csv;

use trowel_model::grid::{Command, Page, Query, Row, TableId};
use trowel_model::{Edit, Failure, FieldChange, Problem, ScraperId};

use crate::drafts::{apply, load};
use crate::{Actor, Result, Service};

impl Service {
    pub async fn grid_page(&self, actor: &Actor, table: TableId, query: &Query) -> Result<Page> {
        actor.require(table.table().reader)?;
        Ok(self.store.read().await?.grid_page(table, query).await?)
    }

    /// Every row that fits the query, on all pages.
    pub async fn grid_rows(&self, actor: &Actor, table: TableId, query: &Query) -> Result<Vec<Row>> {
        actor.require(table.table().reader)?;
        Ok(self.store.read().await?.grid_rows(table, query).await?)
    }

    /// Gives the id of the row that it added, if it added one.
    pub async fn grid_write(&self, actor: &Actor, table: TableId, command: Command) -> Result<Option<i64>> {
        use TableId::{Actions, Removed, Scrapers, Users};
        actor.require(table.table().writer.unwrap_or(table.table().reader))?;
        let done = |()| None;
        match (table, command) {
            (Scrapers, Command::Insert { values }) => Ok(Some(self.create_scraper(actor, &values).await?.id)),
            (Scrapers, Command::Update { id, changes }) => {
                self.change_settings(actor, id, changes).await.map(done)
            }
            (Scrapers, Command::Duplicate { id }) => Ok(Some(self.duplicate_scraper(actor, id).await?.id)),
            (Scrapers, Command::SetStatus { ids, status }) => {
                self.set_scraper_status(actor, &ids, status).await.map(done)
            }
            (Scrapers, Command::Remove { ids, .. }) => self.remove_scrapers(actor, &ids).await.map(done),
            (Actions, Command::Insert { values }) => self.insert_action(actor, values).await,
            (Actions, Command::Update { id, changes }) => {
                self.change_action(actor, id, changes).await.map(done)
            }
            (Actions, Command::Duplicate { id }) => self.duplicate_action(actor, id).await,
            (Actions, Command::Remove { ids, children }) => {
                self.remove_actions(actor, ids, children).await.map(done)
            }
            (Users, Command::Insert { values }) => Ok(Some(self.create_user(actor, &values).await?.id)),
            (Users, Command::Update { id, changes }) => {
                self.change_user(actor, id, &changes).await.map(|_| None)
            }
            (Users, Command::SetStatus { ids, status }) => {
                self.set_user_status(actor, &ids, status).await.map(done)
            }
            (Users, Command::Remove { ids, .. }) => self.remove_users(actor, &ids).await.map(done),
            (Removed, Command::Restore { id }) => self.restore_scraper(actor, id).await.map(done),
            _ => Err(Problem::new("", format!("this cannot be done to a {}", table.table().noun)).into()),
        }
    }

    async fn change_settings(&self, actor: &Actor, id: ScraperId, changes: Vec<FieldChange>) -> Result<()> {
        let changes_expression = changes.iter().any(|change| change.field == "url_expression");
        let mut tx = self.store.write().await?;
        let draft = load(&mut tx, id).await?;
        let mut settings = apply(&mut tx, actor, &draft, &Edit::Settings { changes }).await?.draft.scraper;
        if changes_expression {
            settings.actions.clear();
            Failure::check(trowel_engine::validate(&settings))?;
        }
        Ok(tx.commit().await?)
    }
}
