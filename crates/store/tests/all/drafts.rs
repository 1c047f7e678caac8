use serde_json::json;
use trowel_model::{Children, Draft, Edit, FieldChange, Publication, Status};
use trowel_store::{Store, StoreError, StoredSample};

use crate::{Database, execute, on_both};

on_both!(
    every_field_comes_back,
    a_version_stays_while_the_draft_changes,
    action_ids_are_never_reused,
    writers_take_turns,
    a_removed_scraper_frees_its_name_and_hides_its_samples,
    a_database_from_a_newer_version_is_refused,
);

async fn edit(store: &Store, id: i64, edit: Edit) -> Draft {
    let mut tx = store.write().await.unwrap();
    let old = tx.draft(id).await.unwrap().unwrap();
    let mut scraper = old.scraper.clone();
    edit.apply(&mut scraper, &mut tx.next_action_id().await.unwrap()).unwrap();
    let saved = tx.save_draft(&old, scraper).await.unwrap();
    tx.audit("test", "edit", Some(id), "").await.unwrap();
    tx.commit().await.unwrap();
    assert!(
        store
            .read()
            .await
            .unwrap()
            .draft(id)
            .await
            .unwrap()
            .is_some_and(|read| read.revision > saved.revision || read == saved)
    );
    saved
}

async fn every_field_comes_back(database: Database) {
    let child = json!({
        "action": "follow", "selector_type": "xpath", "selector": "//a[.='ż']", "data_key": "k", "data_type": "attr", "data_attribute": "id",
        "data_regexp": "\\d", "modifiers": [{"op": "split", "separator": ";"}], "is_required": true, "condition_type": "less",
        "condition_value": 0, "input": {"url": "/{{value}}"}, "repeat": 3, "container_name": "c", "note": "'; --\n", "order_index": 9,
    });
    let draft = database
        .add("One", json!({"url_expression": "^a", "fetch": {"retries": 1}, "actions": [{"child": [child]}]}))
        .await;
    let reopened = Store::open(&database.url).await.unwrap();
    assert_eq!(reopened.read().await.unwrap().draft(draft.id).await.unwrap(), Some(draft));
}

async fn a_version_stays_while_the_draft_changes(database: Database) {
    let (store, first) = (&database.store, database.add("One", json!([{"selector": "a"}])).await);
    let mut tx = store.write().await.unwrap();
    assert_eq!(tx.published(first.id).await.unwrap(), None);
    assert_eq!(
        tx.publish(&first, "test", "why").await.unwrap(),
        Publication { version: Some(1), has_changes: false }
    );
    tx.commit().await.unwrap();

    let (version, scraper) = store.read().await.unwrap().versions(first.id).await.unwrap().remove(0);
    assert_eq!((version.note.as_str(), &scraper), ("why", &first.scraper));
    let select = |selector| Edit::Change { id: 1, changes: vec![FieldChange::set("selector", selector)] };
    assert!(edit(store, first.id, select("b")).await.publication.has_changes);
    assert_eq!(store.read().await.unwrap().published(first.id).await.unwrap(), Some(first.scraper));
    assert!(!edit(store, first.id, select("a")).await.publication.has_changes);

    let disable = Edit::Settings { changes: vec![FieldChange::set("status", "disabled")] };
    assert!(!edit(store, first.id, disable).await.publication.has_changes);
    assert_eq!(
        store.read().await.unwrap().published(first.id).await.unwrap().unwrap().status,
        Status::Disabled
    );
}

async fn action_ids_are_never_reused(database: Database) {
    let id = database.add("One", json!([{}, {"child": [{}]}])).await.id;
    edit(&database.store, id, Edit::Remove { ids: vec![2], children: Children::Drop }).await;
    let actions = edit(&database.store, id, Edit::Duplicate { id: 1 }).await.scraper.actions;
    assert_eq!(actions.iter().map(|action| action.id).collect::<Vec<_>>(), [1, 4]);
}

async fn writers_take_turns(database: Database) {
    let id = database.add("One", json!([{}])).await.id;
    let mut writers = tokio::task::JoinSet::new();
    for _ in 0..20 {
        let store = database.store.clone();
        writers.spawn(async move { edit(&store, id, Edit::Duplicate { id: 1 }).await });
    }
    writers.join_all().await;
    let draft = database.store.read().await.unwrap().draft(id).await.unwrap().unwrap();
    assert_eq!((draft.revision, draft.scraper.actions.len()), (21, 21));
}

async fn a_removed_scraper_frees_its_name_and_hides_its_samples(database: Database) {
    let (old, copy) = (database.add("One", json!([])).await.id, database.add("Copy", json!([])).await.id);
    let mut tx = database.store.write().await.unwrap();
    let sample = tx
        .insert_sample(&StoredSample { scraper: old, page_key: "k".into() }, "page".into(), String::new(), 5)
        .await
        .unwrap();
    tx.set_expected(sample.id, Some("{}")).await.unwrap();
    tx.copy_samples(old, copy).await.unwrap();
    assert!(tx.remove_scraper(old).await.unwrap());
    assert_eq!((tx.draft(old).await.unwrap(), tx.sample(sample.id).await.unwrap()), (None, None));
    tx.delete_sample(sample.id).await.unwrap();
    assert!(tx.is_page_used("k").await.unwrap());
    let copied = tx.samples(copy).await.unwrap().remove(0);
    assert_eq!((copied.name.as_str(), tx.expected(copied.id).await.unwrap()), ("page", Some(json!({}))));
    let (names, _) = tx.removed_scraper(old).await.unwrap().unwrap();
    tx.restore_scraper(old, &names, false, false).await.unwrap();
    assert!(tx.remove_scraper(old).await.unwrap());
    tx.commit().await.unwrap();

    let new = database.add("One", json!([])).await.id;
    let mut tx = database.store.read().await.unwrap();
    assert_eq!(
        (tx.scraper_with_ident("one").await.unwrap(), tx.scraper_with_name("One").await.unwrap()),
        (Some(new), Some(new))
    );
    assert_eq!(
        tx.scraper_labels().await.unwrap().iter().map(|label| label.id).collect::<Vec<_>>(),
        [copy, new]
    );
}

async fn a_database_from_a_newer_version_is_refused(database: Database) {
    let copy_of_first = "INSERT INTO _sqlx_migrations SELECT 9999, description, installed_on, success, checksum, execution_time FROM _sqlx_migrations WHERE version = 1";
    execute(&database.url, copy_of_first.into()).await;
    assert!(matches!(Store::open(&database.url).await, Err(StoreError::Newer)));
}
