//! Editing and publishing one scraper.

use trowel_model::{
    ActionId, Draft, Edit, Failure, Place, Problem, Role, Saved, Scraper, ScraperId, diff, file, tree,
};
use trowel_store::Tx;

use crate::error::not_found;
use crate::{Actor, Result, Service};

impl Service {
    pub async fn draft(&self, actor: &Actor, id: ScraperId) -> Result<Draft> {
        actor.require(Role::Viewer)?;
        load(&mut self.store.read().await?, id).await
    }

    /// Applies an edit that was made while looking at `revision`. Half-typed rules are saved too.
    pub async fn edit(&self, actor: &Actor, id: ScraperId, revision: i64, edit: &Edit) -> Result<Saved> {
        actor.require(Role::Editor)?;
        let mut tx = self.store.write().await?;
        let draft = load(&mut tx, id).await?;
        if !edit.merges() {
            check_revision(&draft, revision)?;
        }
        let saved = apply(&mut tx, actor, &draft, edit).await?;
        tx.commit().await?;
        Ok(Saved { before: (draft.revision != revision).then_some(draft.scraper.actions), ..saved })
    }

    /// Adds a copy of an action, with its children, at the end of another scraper.
    pub async fn copy_action(&self, actor: &Actor, action: ActionId, to: ScraperId) -> Result<Saved> {
        actor.require(Role::Editor)?;
        let mut tx = self.store.write().await?;
        let (source, target) = (load_around(&mut tx, action).await?, load(&mut tx, to).await?);
        let mut copy = tree::find(&source.scraper.actions, action)
            .ok_or_else(|| not_found("this action"))?
            .action
            .clone();
        copy.rule.data_key = trowel_model::unused_key(&target.scraper.actions, &copy.rule.data_key);
        let saved =
            apply(&mut tx, actor, &target, &Edit::Add { place: Place::default(), action: copy.into() })
                .await?;
        tx.commit().await?;
        Ok(saved)
    }

    /// Makes `revision` of the draft the version that clients and runs use.
    pub async fn publish(&self, actor: &Actor, id: ScraperId, revision: i64, note: &str) -> Result<Draft> {
        actor.require(Role::Editor)?;
        let mut tx = self.store.write().await?;
        let mut draft = load(&mut tx, id).await?;
        check_revision(&draft, revision)?;
        Failure::check(trowel_engine::validate(&draft.scraper))?;
        let note = file::value::text(&note.trim().into()).map_err(|why| Problem::new("note", why))?;
        publish(&mut tx, actor, &mut draft, &note).await?;
        tx.commit().await?;
        Ok(draft)
    }
}

pub(crate) async fn load(tx: &mut Tx, id: ScraperId) -> Result<Draft> {
    tx.draft(id).await?.ok_or_else(|| not_found("this scraper"))
}

/// The draft that holds an action.
pub(crate) async fn load_around(tx: &mut Tx, action: ActionId) -> Result<Draft> {
    let scraper = tx.scraper_of_action(action).await?.ok_or_else(|| not_found(format!("action {action}")))?;
    load(tx, scraper).await
}

pub(crate) fn check_revision(draft: &Draft, revision: i64) -> std::result::Result<(), Failure> {
    let message =
        "someone else changed this scraper in the meantime; look at it as it is now, then try again";
    if draft.revision == revision { Ok(()) } else { Err(Failure::Conflict(Problem::new("", message))) }
}

pub(crate) async fn apply(tx: &mut Tx, actor: &Actor, draft: &Draft, edit: &Edit) -> Result<Saved> {
    let mut scraper = draft.scraper.clone();
    let first_new_id = tx.next_action_id().await?;
    let added = edit.apply(&mut scraper, &mut first_new_id.clone())?;
    match edit {
        Edit::Settings { .. } => Failure::check(taken_names(tx, &scraper, Some(draft.id)).await?)?,
        // A patch can bring a removed action back, and must not take another scraper's.
        Edit::Patch { to, .. } => {
            let returning: Vec<_> = tree::walk(to)
                .map(|visit| visit.action.id)
                .filter(|&id| id >= 0 && tree::find(&draft.scraper.actions, id).is_none())
                .collect();
            for id in returning {
                if !(1..first_new_id).contains(&id) || tx.scraper_of_action(id).await?.is_some() {
                    return Err(Problem::new("id", "this id is not free").of_action(id).into());
                }
            }
        }
        _ => {}
    }
    Ok(Saved { draft: save(tx, actor, draft, scraper, "edit").await?, added, before: None })
}

/// Makes `scraper` the next revision, unless nothing has changed.
pub(crate) async fn save(
    tx: &mut Tx,
    actor: &Actor,
    draft: &Draft,
    scraper: Scraper,
    operation: &str,
) -> Result<Draft> {
    if scraper == draft.scraper {
        return Ok(draft.clone());
    }
    tx.audit(actor.name(), operation, Some(draft.id), &diff::scrapers(&draft.scraper, &scraper).join("\n"))
        .await?;
    Ok(tx.save_draft(draft, scraper).await?)
}

/// Publishes a draft that has been found valid, unless nothing has changed.
pub(crate) async fn publish(tx: &mut Tx, actor: &Actor, draft: &mut Draft, note: &str) -> Result<()> {
    if draft.publication.has_changes {
        draft.publication = tx.publish(draft, actor.name(), note).await?;
        tx.audit(
            actor.name(),
            "publish",
            Some(draft.id),
            format!("Version {} {note}", draft.publication.version.unwrap_or(0)).trim_end(),
        )
        .await?;
    }
    Ok(())
}

/// Whether a scraper other than `own` has this name or ident.
pub(crate) async fn taken_names(
    tx: &mut Tx,
    scraper: &Scraper,
    own: Option<ScraperId>,
) -> Result<Vec<Problem>> {
    let holders = [
        ("name", tx.scraper_with_name(&scraper.name).await?),
        ("ident", tx.scraper_with_ident(&scraper.ident).await?),
    ];
    let taken = holders.into_iter().filter(|(_, holder)| holder.is_some() && *holder != own);
    Ok(taken
        .map(|(field, _)| {
            Problem::new(field, format!("another scraper has the {field} “{}”", scraper.text(field)))
        })
        .collect())
}
