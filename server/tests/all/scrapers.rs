use std::time::Duration;

use axum::Router;
use axum::http::header::{CONTENT_TYPE, LOCATION};
use axum::response::Html;
use axum::routing::get;
use serde_json::json;
use trowel_model::grid::{Command, TableId};
use trowel_model::{Children, Edit, Failure, FieldChange, PreviewRequest, Role, Sample, file};
use trowel_service::{Actor, ExportOptions, ImportOptions, SampleSource, Service};

use crate::support::{TestApp, serve};

const OPERATOR: &Actor = &Actor::Operator;

async fn import(service: &Service, name: &str, actions: serde_json::Value) -> i64 {
    let options = ImportOptions { name: Some(name.into()), ..ImportOptions::default() };
    service.import(OPERATOR, actions.to_string().as_bytes(), options).await.unwrap().id
}

#[tokio::test]
async fn removing_and_publishing_need_the_newest_revision() {
    let TestApp { service, folder: _folder, .. } = TestApp::start().await;
    let id = import(&service, "One", json!([{"selector": "a"}])).await;
    let change = |field, to| Edit::Change { id: 1, changes: vec![FieldChange::set(field, to)] };
    service.edit(OPERATOR, id, 1, &change("note", "theirs")).await.unwrap();
    let merged = service.edit(OPERATOR, id, 1, &change("selector", "a[")).await.unwrap().draft;
    assert_eq!((merged.revision, merged.scraper.actions[0].rule.note.as_str()), (3, "theirs"));

    let remove = Edit::Remove { ids: vec![1], children: Children::Drop };
    assert!(matches!(
        service.edit(OPERATOR, id, 2, &remove).await.unwrap_err().into_failure(),
        Failure::Conflict(_)
    ));
    assert!(matches!(
        service.publish(OPERATOR, id, 2, "").await.unwrap_err().into_failure(),
        Failure::Conflict(_)
    ));
    assert!(
        service
            .publish(OPERATOR, id, 3, "")
            .await
            .unwrap_err()
            .to_string()
            .starts_with("action 1, selector: expected")
    );
    assert!(
        service
            .export(OPERATOR, id, ExportOptions { published: true, samples: false })
            .await
            .unwrap()
            .file
            .contains(r#""selector": "a""#)
    );
}

#[tokio::test]
async fn users_text_stays_text_in_pages_and_spreadsheets() {
    let app = TestApp::start().await;
    let name = "=1+1, \"</script><b>\"";
    import(&app.service, name, json!([{"selector": "+ td", "note": "two\nlines"}])).await;
    let viewer = app.user(Role::Viewer).await;
    for path in ["/manage/scrapers/", "/manage/scrapers/1/editor"] {
        assert!(!viewer.get(path).await.text().await.unwrap().contains("</script><b>"), "{path}");
    }
    let csv = viewer.get("/manage/csv/actions").await.bytes().await.unwrap();
    let csv = std::str::from_utf8(&csv).unwrap();
    assert!(csv.starts_with("\u{feff}id,id_scraper,scraper,"));
    assert!(
        csv.contains(r#"1,1,"'=1+1, ""</script><b>""",,1,get,css,'+ td,"#) && csv.contains("\"two\nlines\""),
        "{csv}"
    );
}

#[tokio::test]
async fn a_sample_is_read_in_the_encoding_that_it_has() {
    let TestApp { service, folder, .. } = TestApp::start().await;
    let id = import(&service, "One", json!([])).await;
    let actions = file::read(r#"[{"selector": "p", "data_key": "p", "data_type": "text"}]"#).unwrap().actions;
    let pasted = SampleSource::Pasted {
        text: "<meta charset=windows-1251><p>Да".into(),
        url: "http://user:secret@a.example".into(),
    };
    let uploaded = SampleSource::File {
        name: "a.html".into(),
        bytes: b"<meta charset=windows-1251><p>\xc4\xe0".into(),
        url: String::new(),
    };
    for source in [pasted, uploaded] {
        let Sample { id: sample, url, .. } = service.add_sample(OPERATOR, id, source).await.unwrap();
        assert!(!url.contains("secret"));
        let request =
            PreviewRequest { sample: Some(sample), actions: actions.clone(), selected: None, rows: 1 };
        assert_eq!(service.preview(OPERATOR, request).await.unwrap().json, "{\n  \"p\": \"Да\"\n}");
        service.remove_sample(OPERATOR, sample).await.unwrap();
    }
    let too_deep = SampleSource::Pasted { text: "<div>".repeat(3000), url: String::new() };
    assert_eq!(
        service.add_sample(OPERATOR, id, too_deep).await.unwrap_err().to_string(),
        "html: the page nests elements more than 2000 deep"
    );
    assert_eq!(std::fs::read_dir(folder.path().join("pages/samples")).unwrap().count(), 0);
}

#[tokio::test]
async fn an_asset_is_only_an_image_a_style_or_a_font_and_a_slow_one_holds_no_connection() {
    let slow = async || {
        tokio::time::sleep(Duration::from_secs(1)).await;
        ([(CONTENT_TYPE, "text/css")], "p {}")
    };
    let site = Router::new()
        .route("/", get(Html("<img src=/page.png><img src=/real.gif><link rel=stylesheet href=/slow.css>")))
        .route("/page.png", get(([(CONTENT_TYPE, "image/png")], "<html>private</html>")))
        .route("/real.gif", get(Html("GIF89a")))
        .route("/slow.css", get(slow));
    let app = TestApp::start().await;
    let id = import(&app.service, "One", json!([])).await;
    app.service.add_sample(OPERATOR, id, SampleSource::Url(serve(site).await)).await.unwrap();
    let viewer = app.user(Role::Viewer).await;
    let frame = viewer.get("/preview/sample/1").await.text().await.unwrap().replace("&amp;", "&");

    let mut answers = Vec::new();
    for address in frame.split('"').filter(|part| part.starts_with("/preview/asset")) {
        let (mut response, mut redirects) = (viewer.get(address).await, 0);
        while let Some(next) = response.headers().get(LOCATION) {
            (response, redirects) = (viewer.get(next.to_str().unwrap()).await, redirects + 1);
        }
        assert!(redirects > 0 || !address.contains("slow"));
        answers.push((
            response.status().as_u16(),
            response.headers()[CONTENT_TYPE].to_str().unwrap().to_owned(),
        ));
        assert_eq!(viewer.get(&address.replace("%2F", "%2F%2F")).await.status(), 404);
    }
    assert_eq!(
        answers,
        [(204, "text/css".into()), (200, "image/gif".into()), (200, "text/css; charset=utf-8".into())]
    );
}

#[tokio::test]
async fn a_published_ident_holds_until_the_new_one_is_published() {
    let TestApp { service, folder: _folder, .. } = TestApp::start().await;
    let id = import(&service, "One", json!([])).await;
    service
        .edit(OPERATOR, id, 1, &Edit::Settings { changes: vec![FieldChange::set("ident", "new")] })
        .await
        .unwrap();
    assert_eq!(service.scraper_with_ident(OPERATOR, "one").await.unwrap(), id);
    let rival = [FieldChange::set("name", "Two"), FieldChange::set("ident", "one")];
    assert!(service.create_scraper(OPERATOR, &rival).await.is_err());
    service.publish(OPERATOR, id, 2, "").await.unwrap();
    service.create_scraper(OPERATOR, &rival).await.unwrap();
}

#[tokio::test]
async fn importing_a_scraper_over_itself_changes_nothing() {
    let TestApp { service, folder: _folder, .. } = TestApp::start().await;
    let id = service.add_demo(OPERATOR).await.unwrap();
    let before = service.draft(OPERATOR, id).await.unwrap();
    service
        .import(
            OPERATOR,
            file::write(&before.scraper).as_bytes(),
            ImportOptions { replace: true, ..ImportOptions::default() },
        )
        .await
        .unwrap();
    let after = service.draft(OPERATOR, id).await.unwrap();
    assert_eq!((after.scraper, after.publication), (before.scraper, before.publication));
}

#[tokio::test]
async fn the_grid_refuses_a_change_that_breaks_an_action() {
    let TestApp { service, folder: _folder, .. } = TestApp::start().await;
    import(
        &service,
        "One",
        json!([{"selector": ".a b", "data_type": "text"}, {"data_key": "leaf", "data_type": "text"}]),
    )
    .await;
    for (field, to, expected) in [
        ("selector_type", "xpath", "selector: expected"),
        ("id_parent", "2", "id_parent: “leaf” reads one value"),
    ] {
        let command = Command::Update { id: 1, changes: vec![FieldChange::set(field, to)] };
        assert!(
            service
                .grid_write(OPERATOR, TableId::Actions, command)
                .await
                .unwrap_err()
                .to_string()
                .contains(expected)
        );
    }
}
