use std::io::Write;
use std::net::SocketAddr;

use axum::Router;
use axum::extract::RawQuery;
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::Redirect;
use axum::routing::get;
use flate2::write::GzEncoder;
use tokio::net::TcpListener;
use trowel_fetch::{FetchError, Fetcher, Guard, Refusal};
use trowel_model::limits;

async fn site() -> SocketAddr {
    let odd_headers = [
        (header::CONTENT_TYPE, HeaderValue::from_bytes(b"text/html; x=\xff").unwrap()),
        (header::SET_COOKIE, HeaderValue::from_static("a=b")),
    ];
    let bomb = async || {
        let mut packed = GzEncoder::new(Vec::new(), flate2::Compression::fast());
        packed.write_all(&vec![b' '; limits::PAGE_BYTES + 1]).unwrap();
        ([(header::CONTENT_ENCODING, "gzip")], packed.finish().unwrap())
    };
    let router = Router::new()
        .route("/page", get((odd_headers, "hello")))
        .route("/to", get(async |RawQuery(target): RawQuery| Redirect::to(&target.unwrap())))
        .route("/loop", get(Redirect::to("/loop")))
        .route("/bomb", get(bomb));
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let address = listener.local_addr().unwrap();
    tokio::spawn(axum::serve(listener, router).into_future());
    address
}

fn on_loopback() -> Fetcher {
    Fetcher::new(Guard { allowed: vec!["127.0.0.1/32".parse().unwrap()], demo: None }).unwrap()
}

#[tokio::test]
async fn a_page_comes_with_its_final_address_and_without_secrets() {
    let site = site().await;
    let page = on_loopback().get(&format!("http://user:secret@{site}/to?/page")).await.unwrap();
    assert_eq!(page.body, b"hello");
    assert_eq!(page.facts.url, Some(format!("http://{site}/page")));
    assert_eq!(page.facts.original_url, Some(format!("http://{site}/to?/page")));
    assert_eq!(page.facts.header("content-type"), Some("text/html; x=\u{fffd}"));
    assert_eq!(page.facts.header("set-cookie"), None);
}

#[tokio::test]
async fn loopback_is_refused_by_address_by_name_and_after_a_redirect() {
    let site = site().await;
    let fetcher = Fetcher::new(Guard { allowed: Vec::new(), demo: Some(site) }).unwrap();
    assert_eq!(fetcher.get("http://shop.trowel.test/page").await.unwrap().body, b"hello");
    for target in [format!("http://{site}/page"), format!("http://localhost:{}/page", site.port())] {
        for url in [format!("http://shop.trowel.test/to?{target}"), target] {
            assert!(
                matches!(fetcher.get(&url).await, Err(FetchError::Refused(Refusal::Private(_)))),
                "{url}"
            );
        }
    }
}

#[tokio::test]
async fn each_failure_has_its_own_cause() {
    let (site, fetcher) = (site().await, on_loopback());
    for (path, expected) in [
        ("missing", FetchError::Status(StatusCode::NOT_FOUND)),
        ("loop", FetchError::Redirects),
        ("bomb", FetchError::TooLarge),
    ] {
        assert_eq!(fetcher.get(&format!("http://{site}/{path}")).await, Err(expected));
    }
    let silent = tokio::net::TcpSocket::new_v4().unwrap();
    silent.bind("127.0.0.1:0".parse().unwrap()).unwrap();
    let error = fetcher.get(&format!("http://{}/", silent.local_addr().unwrap())).await.unwrap_err();
    assert!(error.to_string().starts_with("the site could not be reached: Connection refused"), "{error}");
}
