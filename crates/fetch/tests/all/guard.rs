//! The guard as pure functions: nothing here opens a connection.

use trowel_fetch::{Guard, Refusal};

fn check(guard: &Guard, url: &str) -> Result<(), Refusal> {
    guard.check_url(&url.parse().unwrap())
}

#[test]
fn private_addresses_are_refused_however_they_are_written() {
    let hosts = "127.0.0.1 2130706433 0x7f.1 0.0.0.0 10.1.2.3 172.31.0.1 192.168.0.1 169.254.1.1 100.64.0.1 224.0.0.1 255.255.255.255 \
        [::1] [::] [::ffff:10.0.0.1] [fe80::1] [fd00::1] [64:ff9b::a00:1] [2002:a00:1::] [ff02::1]";
    for host in hosts.split_whitespace() {
        assert!(
            matches!(check(&Guard::default(), &format!("http://{host}/")), Err(Refusal::Private(_))),
            "{host}"
        );
    }
}

#[test]
fn public_addresses_pass() {
    for host in
        ["1.2.3.4", "172.32.0.1", "100.128.0.1", "[2a00::1]", "[::ffff:1.2.3.4]", "[64:ff9b::102:304]"]
    {
        assert_eq!(check(&Guard::default(), &format!("https://{host}/")), Ok(()));
    }
}

#[test]
fn an_allowed_network_opens_only_itself() {
    let guard = Guard { allowed: vec!["192.168.1.0/24".parse().unwrap()], demo: None };
    assert_eq!(check(&guard, "http://192.168.1.9/"), Ok(()));
    assert!(check(&guard, "http://192.168.2.9/").is_err());
}

#[test]
fn other_schemes_and_other_ports_of_the_demo_are_refused() {
    assert_eq!(check(&Guard::default(), "file:///page.html"), Err(Refusal::Scheme("file".into())));
    assert_eq!(check(&Guard::default(), "http://shop.trowel.test:8080/"), Err(Refusal::DemoElsewhere));
}
