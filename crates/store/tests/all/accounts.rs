use trowel_model::{Role, Status, User};
use trowel_store::{Account, FailedLogins, Setting};

use crate::{Database, on_both};

on_both!(
    an_account_is_found_in_any_letter_case,
    a_session_ends_when_it_expires,
    failed_logins_are_counted_and_forgotten,
    a_setting_is_replaced
);

pub async fn add_admin(database: &Database, name: &str) -> Account {
    let user = User { id: 0, name: name.into(), role: Role::Admin };
    let mut account =
        Account { user, status: Status::Active, password_hash: "secret hash".into(), login_epoch: 0 };
    let mut tx = database.store.write().await.unwrap();
    account.user.id = tx.insert_account(&account).await.unwrap();
    tx.note_login(account.user.id).await.unwrap();
    tx.commit().await.unwrap();
    account
}

async fn an_account_is_found_in_any_letter_case(database: Database) {
    let disabled =
        Account { status: Status::Disabled, login_epoch: 3, ..add_admin(&database, "Адмін").await };
    let mut tx = database.store.write().await.unwrap();
    assert!(tx.has_active_admin().await.unwrap());
    tx.update_account(&disabled).await.unwrap();
    assert!(!tx.has_active_admin().await.unwrap());
    assert!(tx.account_named("аДМІН").await.unwrap().as_ref() == Some(&disabled));
    tx.delete_account(disabled.user.id).await.unwrap();
    assert!(tx.account(disabled.user.id).await.unwrap().is_none());
}

async fn a_session_ends_when_it_expires(Database { store, _folder, .. }: Database) {
    store.save_session("live", "old", i64::MAX).await.unwrap();
    store.save_session("live", "new", i64::MAX).await.unwrap();
    store.save_session("expired", "data", 1).await.unwrap();
    assert_eq!(
        (store.session("live").await.unwrap(), store.session("expired").await.unwrap()),
        (Some(("new".into(), i64::MAX)), None)
    );
    store.delete_session("live").await.unwrap();
    assert_eq!(store.session("live").await.unwrap(), None);
}

async fn failed_logins_are_counted_and_forgotten(database: Database) {
    let mut tx = database.store.write().await.unwrap();
    for (name, client, at) in [("a", "x", 1), ("a", "x", 10), ("a", "y", 10), ("b", "x", 10), ("c", "x", 10)]
    {
        tx.add_login_attempt(name, client, at).await.unwrap();
    }
    assert_eq!(
        tx.failed_logins("a", "x", 5).await.unwrap(),
        FailedLogins { for_name: 2, from_client: 3, for_name_from_client: 1 }
    );
    tx.clear_login_attempts("a", Some("x")).await.unwrap();
    tx.clear_login_attempts("b", None).await.unwrap();
    assert_eq!(
        tx.failed_logins("a", "x", 5).await.unwrap(),
        FailedLogins { for_name: 1, from_client: 1, for_name_from_client: 0 }
    );
}

async fn a_setting_is_replaced(database: Database) {
    let mut tx = database.store.write().await.unwrap();
    for value in ["first", "second"] {
        tx.set_setting(Setting::AssetKey, value).await.unwrap();
    }
    assert_eq!(
        (tx.setting(Setting::AssetKey).await.unwrap(), tx.setting(Setting::SetupTokenHash).await.unwrap()),
        (Some("second".into()), None)
    );
}
