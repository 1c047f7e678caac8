//! Who may reach what.

use std::collections::BTreeSet;

use reqwest::multipart::Form;
use reqwest::{RequestBuilder, header};
use serde_json::{Value, json};
use trowel_model::grid::Query;
use trowel_model::{Role, file};
use trowel_service::Actor;

use crate::support::{PASSWORD, TestApp, Visitor};

/// A route, a request for it, and the statuses that a stranger and a viewer get.
type Case = (&'static str, Box<dyn Fn(&Visitor) -> RequestBuilder>, u16, u16);

fn page(route: &'static str, path: &'static str, stranger: u16, viewer: u16) -> Case {
    (
        route,
        Box::new(move |visitor| visitor.getting(if path.is_empty() { route } else { path })),
        stranger,
        viewer,
    )
}

fn call(route: &'static str, arguments: Value, viewer: u16) -> Case {
    (route, Box::new(move |visitor| visitor.post(route).json(&arguments)), 401, viewer)
}

fn form(route: &'static str, fields: &'static [(&str, &str)], stranger: u16, viewer: u16) -> Case {
    (route, Box::new(move |visitor| visitor.post(route).form(fields)), stranger, viewer)
}

fn upload(route: &'static str) -> Case {
    let form = || {
        Form::new()
            .text("scraper", "1")
            .text("source", "file")
            .part("file", reqwest::multipart::Part::text("[]").file_name("a.json"))
    };
    (route, Box::new(move |visitor| visitor.post(route).multipart(form())), 401, 403)
}

fn cases() -> Vec<Case> {
    let remove = json!({"Remove": {"ids": [1], "children": "Drop"}});
    vec![
        page("/healthz", "", 200, 200),
        page("/favicon.svg", "", 200, 200),
        page("/favicon.ico", "", 200, 200),
        page("/pkg/{file}", "/pkg/..%2fCargo.toml", 404, 404),
        page("/login", "", 200, 200),
        page("/setup", "", 200, 200),
        page("/", "", 303, 303),
        page("/manage/scrapers", "", 303, 303),
        page("/manage/scrapers/actions", "", 303, 303),
        page("/manage/users", "", 303, 303),
        page("/manage/scrapers/", "", 303, 200),
        page("/manage/scrapers/actions/", "", 303, 200),
        page("/manage/scrapers/{id}/editor", "/manage/scrapers/1/editor", 303, 200),
        page("/manage/scrapers/{id}/editor", "/manage/scrapers/77/editor", 303, 404),
        page("/manage/scrapers/{id}/export", "/manage/scrapers/1/export", 303, 200),
        page("/manage/users/", "", 303, 403),
        page("/manage/csv/{table}", "/manage/csv/actions", 303, 200),
        page("/manage/csv/{table}", "/manage/csv/users", 303, 403),
        page("/preview/sample/{id}", "/preview/sample/1", 401, 200),
        page("/preview/asset", "/preview/asset?url=http://shop.trowel.test/shop.css&signature=00", 401, 404),
        page("/", "/no/such/page", 303, 404),
        call("/api/grid_page", json!({"table": "scrapers", "query": Query::default()}), 200),
        call("/api/grid_page", json!({"table": "users", "query": Query::default()}), 403),
        call("/api/grid_write", json!({"table": "scrapers", "command": remove}), 403),
        call("/api/grid_write", json!({"table": "actions", "command": remove}), 403),
        call("/api/grid_write", json!({"table": "users", "command": remove}), 403),
        call("/api/scraper_labels", json!({}), 200),
        call("/api/load_draft", json!({"id": 1}), 200),
        call("/api/save_edit", json!({"id": 1, "revision": 1, "edit": remove}), 403),
        call("/api/copy_action", json!({"action": 1, "to": 1}), 403),
        call("/api/publish", json!({"id": 1, "revision": 1, "note": ""}), 403),
        call("/api/list_versions", json!({"id": 1}), 200),
        call("/api/restore_version", json!({"id": 1, "revision": 1, "number": 1}), 403),
        call("/api/review_draft", json!({"id": 1}), 200),
        call("/api/check_samples", json!({"id": 1, "actions": []}), 200),
        call("/api/pin_sample", json!({"sample": 1, "is_pinned": true}), 403),
        call("/api/propose_repair", json!({"actions": [], "good": 1, "broken": 2}), 200),
        call("/api/grid_write", json!({"table": "removed", "command": {"Restore": {"id": 1}}}), 403),
        page("/manage/removed/", "", 303, 403),
        page("/manage/audit/", "", 303, 403),
        call("/api/add_demo", json!({}), 403),
        call("/api/run_preview", json!({"request": {"sample": 1, "actions": [], "rows": 1}}), 200),
        call(
            "/api/pick_element",
            json!({"request": {"sample": 1, "actions": [], "pick": {"Field": {"node": 9, "as_text": false}}}}),
            200,
        ),
        call("/api/start_scraper", json!({"url": "http://shop.trowel.test/", "name": ""}), 403),
        call("/api/list_samples", json!({"scraper": 1}), 200),
        call("/api/remove_sample", json!({"id": 1}), 403),
        upload("/api/add_sample"),
        upload("/api/import_scraper"),
        form("/api/login_state", &[], 200, 200),
        form("/api/log_in", &[("name", "admin"), ("password", "a wrong password")], 422, 422),
        form(
            "/api/create_first_admin",
            &[("token", ""), ("name", "second"), ("password", PASSWORD)],
            422,
            422,
        ),
        form("/api/change_password", &[("current", "a wrong password"), ("password", PASSWORD)], 401, 422),
        form("/api/log_out", &[], 200, 200),
    ]
}

#[tokio::test]
async fn every_route_and_server_function_answers_a_stranger_and_a_viewer_as_declared() {
    let app = TestApp::start().await;
    app.user(Role::Admin).await;
    let demo = app.service.add_demo(&Actor::Operator).await.unwrap();
    let before = file::write(&app.service.draft(&Actor::Operator, demo).await.unwrap().scraper);
    let (stranger, viewer) = (app.stranger(), app.user(Role::Viewer).await);

    let functions = leptos::server_fn::axum::server_fn_paths().map(|(path, _)| path.to_owned());
    let existing: BTreeSet<_> = trowel::web::paths().into_iter().chain(functions).collect();
    assert_eq!(
        cases().iter().map(|case| case.0.to_owned()).collect::<BTreeSet<_>>(),
        existing,
        "each route needs a case"
    );

    for (route, request, for_stranger, for_viewer) in cases() {
        for (visitor, status) in [(&stranger, for_stranger), (&viewer, for_viewer)] {
            let response = request(visitor).send().await.unwrap();
            assert_eq!(response.status(), status, "{route}");
            let policy = response.headers()[header::CONTENT_SECURITY_POLICY].to_str().unwrap();
            assert!(
                policy.contains("default-src 'none'") && !policy.contains("script-src 'unsafe"),
                "{route}: {policy}"
            );
            let (is_secret, body) =
                (visitor.cookie.is_empty() || status == 403, response.text().await.unwrap());
            assert!(!(is_secret && (body.contains("demo-shop") || body.contains("Hand trowel"))), "{route}");
        }
    }
    assert_eq!(file::write(&app.service.draft(&Actor::Operator, demo).await.unwrap().scraper), before);
}

#[tokio::test]
async fn an_editor_changes_scrapers_but_not_users() {
    let app = TestApp::start().await;
    let editor = app.user(Role::Editor).await;
    assert_eq!(editor.call("add_demo", json!({})).await.0, 200);
    let promote = json!({"Update": {"id": 1, "changes": [{"field": "role", "to": "admin"}]}});
    assert_eq!(
        editor.call("grid_write", json!({"table": "users", "command": promote})).await,
        (403, json!({"Forbidden": "admin"}))
    );
}

#[tokio::test]
async fn requests_from_other_sites_and_under_other_names_are_refused() {
    let app = TestApp::at(Some("https://trowel.example")).await;
    let admin = app.user(Role::Admin).await;
    for (headers, status) in [
        (vec![("origin", app.origin.as_str()), ("sec-fetch-site", "same-origin")], 200),
        (vec![("origin", "https://trowel.example")], 200),
        (vec![("host", "trowel.example")], 200),
        (vec![("origin", "https://other.example")], 403),
        (vec![("origin", "http://127.0.0.1:1")], 403),
        (vec![("origin", "null")], 403),
        (vec![("sec-fetch-site", "same-site")], 403),
        (vec![("sec-fetch-site", "cross-site"), ("sec-fetch-dest", "document")], 403),
        (vec![("host", "other.example"), ("origin", "http://other.example")], 421),
    ] {
        let request = headers
            .iter()
            .fold(admin.post("/api/scraper_labels"), |request, (name, value)| request.header(*name, *value));
        assert_eq!(request.json(&json!({})).send().await.unwrap().status(), status, "{headers:?}");
    }
    let from_elsewhere = |destination| {
        admin
            .getting("/login")
            .header("sec-fetch-site", "cross-site")
            .header("sec-fetch-dest", destination)
            .send()
    };
    assert_eq!(from_elsewhere("document").await.unwrap().status(), 200);
    assert_eq!(from_elsewhere("iframe").await.unwrap().status(), 403);
}

#[tokio::test]
async fn a_stranger_cannot_send_much() {
    let app = TestApp::start().await;
    assert_eq!(app.stranger().log_in("a", &"x".repeat(70_000)).await.status(), 413);
}
