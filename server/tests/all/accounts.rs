use reqwest::header::SET_COOKIE;
use serde_json::json;
use trowel_model::{FieldChange, Role, Status};
use trowel_service::Actor;

use crate::support::{PASSWORD, TestApp};

#[tokio::test]
async fn only_the_newest_setup_link_works_and_only_once() {
    let app = TestApp::start().await;
    let issue = async || app.service.issue_setup_token(&Actor::Operator).await.unwrap();
    let (old, token) = (issue().await.unwrap(), issue().await.unwrap());
    let mut visitor = app.stranger();
    for (token, name, password, status) in [
        (&old, "a", PASSWORD, 422),
        (&token, "a", "short", 422),
        (&token, "a", PASSWORD, 200),
        (&token, "b", PASSWORD, 422),
    ] {
        assert_eq!(
            visitor
                .submit("create_first_admin", &[("token", token), ("name", name), ("password", password)])
                .await
                .status(),
            status
        );
    }
    assert_eq!(visitor.get("/manage/users/").await.status(), 200);
    assert_eq!(issue().await, None);
}

#[tokio::test]
async fn guessing_is_throttled_until_an_admin_sets_a_new_password() {
    let app = TestApp::start().await;
    app.user(Role::Viewer).await;
    let mut visitor = app.stranger();
    for name in ["viewer", "nobody"] {
        for _ in 0..5 {
            assert_eq!(visitor.log_in(name, "a wrong guess").await.status(), 422);
        }
        assert_eq!(visitor.log_in(&name.to_uppercase(), PASSWORD).await.status(), 429);
    }
    app.service
        .change_user(&Actor::Operator, 1, &[FieldChange::set("password", "a new password")])
        .await
        .unwrap();
    assert_eq!(visitor.log_in("viewer", "a new password").await.status(), 200);
}

#[tokio::test]
async fn the_cookie_is_strict_and_secure_only_behind_https() {
    for (public_url, is_secure) in [(None, false), (Some("https://trowel.example"), true)] {
        let app = TestApp::at(public_url).await;
        let mut visitor = app.user(Role::Viewer).await;
        let before = visitor.clone();
        let response = visitor.log_in("viewer", PASSWORD).await;
        let cookie = response.headers()[SET_COOKIE].to_str().unwrap();
        assert!(cookie.contains("HttpOnly") && cookie.contains("SameSite=Strict"), "{cookie}");
        assert_eq!(cookie.contains("Secure"), is_secure);
        assert!(
            visitor.is_logged_in().await && !before.is_logged_in().await,
            "a login replaces the session's id"
        );
    }
}

#[tokio::test]
async fn a_change_to_an_account_takes_effect_at_once() {
    let app = TestApp::start().await;
    let (mut editor, operator) = (app.user(Role::Editor).await, &Actor::Operator);
    app.service.change_user(operator, 1, &[FieldChange::set("role", "viewer")]).await.unwrap();
    assert_eq!(editor.call("add_demo", json!({})).await.0, 403);

    let mut elsewhere = app.stranger();
    elsewhere.log_in("editor", PASSWORD).await;
    assert_eq!(
        editor
            .submit("change_password", &[("current", PASSWORD), ("password", "a new password")])
            .await
            .status(),
        200
    );
    assert!(editor.is_logged_in().await && !elsewhere.is_logged_in().await);

    app.service.set_user_status(operator, &[1], Status::Disabled).await.unwrap();
    assert_eq!(elsewhere.log_in("editor", "a new password").await.status(), 422);
    app.service.set_user_status(operator, &[1], Status::Active).await.unwrap();
    assert!(!editor.is_logged_in().await);
}

#[tokio::test]
async fn the_last_admin_stays() {
    let app = TestApp::start().await;
    let admin = app.user(Role::Admin).await;
    for command in [
        json!({"Remove": {"ids": [1], "children": "Keep"}}),
        json!({"SetStatus": {"ids": [1], "status": "disabled"}}),
        json!({"Update": {"id": 1, "changes": [{"field": "role", "to": "editor"}]}}),
    ] {
        let (status, failure) = admin.call("grid_write", json!({"table": "users", "command": command})).await;
        assert_eq!(
            (status, &failure["Invalid"][0]["message"]),
            (422, &json!("this would leave no active admin"))
        );
    }
}
