use std::net::SocketAddr;

use reqwest::redirect::Policy;
use reqwest::{Client, RequestBuilder, Response, header};
use serde_json::Value;
use tempfile::TempDir;
use tokio::net::TcpListener;
use trowel_fetch::{Fetcher, Guard};
use trowel_model::{FieldChange, Role};
use trowel_service::{Actor, Config, Service};

pub const PASSWORD: &str = "a long password";

/// The real router on loopback, over a new SQLite database.
pub struct TestApp {
    pub service: Service,
    pub origin: String,
    pub folder: TempDir,
}

pub async fn serve(router: axum::Router) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let origin = format!("http://{}", listener.local_addr().unwrap());
    tokio::spawn(
        axum::serve(listener, router.into_make_service_with_connect_info::<SocketAddr>()).into_future(),
    );
    origin
}

impl TestApp {
    pub async fn start() -> Self {
        Self::at(None).await
    }

    pub async fn at(public_url: Option<&str>) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let guard = Guard {
            allowed: vec!["127.0.0.1/32".parse().unwrap()],
            demo: Some(trowel::demo::start().await.unwrap()),
        };
        let service = Service::open(Config {
            data: folder.path().into(),
            database: None,
            fetcher: Fetcher::new(guard).unwrap(),
        })
        .await
        .unwrap();
        let origin =
            serve(trowel::web::router(service.clone(), public_url.map(|url| url.parse().unwrap()).as_ref()))
                .await;
        Self { service, origin, folder }
    }

    pub fn stranger(&self) -> Visitor {
        Visitor::new(&self.origin)
    }

    /// A new user, named after the role, who has logged in.
    pub async fn user(&self, role: Role) -> Visitor {
        let fields = [
            FieldChange::set("name", role),
            FieldChange::set("role", role),
            FieldChange::set("password", PASSWORD),
        ];
        self.service.create_user(&Actor::Operator, &fields).await.unwrap();
        let mut visitor = self.stranger();
        assert_eq!(visitor.log_in(&role.to_string(), PASSWORD).await.status(), 200);
        visitor
    }
}

#[derive(Clone)]
pub struct Visitor {
    client: Client,
    origin: String,
    pub cookie: String,
}

impl Visitor {
    pub fn new(origin: &str) -> Self {
        Self {
            client: Client::builder().no_proxy().redirect(Policy::none()).build().unwrap(),
            origin: origin.into(),
            cookie: String::new(),
        }
    }

    pub fn post(&self, path: &str) -> RequestBuilder {
        self.client.post(format!("{}{path}", self.origin)).header(header::COOKIE, &self.cookie)
    }

    pub fn getting(&self, path: &str) -> RequestBuilder {
        self.client.get(format!("{}{path}", self.origin)).header(header::COOKIE, &self.cookie)
    }

    pub async fn get(&self, path: &str) -> Response {
        self.getting(path).send().await.unwrap()
    }

    /// Calls a server function that takes JSON.
    pub async fn call(&self, function: &str, arguments: Value) -> (u16, Value) {
        let response = self.post(&format!("/api/{function}")).json(&arguments).send().await.unwrap();
        (response.status().as_u16(), response.json().await.unwrap())
    }

    /// Sends a form, and keeps the cookie that comes back.
    pub async fn submit(&mut self, function: &str, fields: &[(&str, &str)]) -> Response {
        let response = self.post(&format!("/api/{function}")).form(fields).send().await.unwrap();
        if let Some(cookie) = response.headers().get(header::SET_COOKIE) {
            self.cookie = cookie.to_str().unwrap().split(';').next().unwrap().into();
        }
        response
    }

    pub async fn log_in(&mut self, name: &str, password: &str) -> Response {
        self.submit("log_in", &[("name", name), ("password", password)]).await
    }

    pub async fn is_logged_in(&self) -> bool {
        self.get("/manage/scrapers/").await.status() == 200
    }
}
