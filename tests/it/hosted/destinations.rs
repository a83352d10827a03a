//! Where a receipt leads: `_next`, `redirect` or our own page.

use super::page::navigation;
use crate::support::{Server, new_key, send};

const SITE: &str = "https://example.com";
const REDIRECT: &str = "https://example.com/default?a=1";

async fn start() -> Server {
    let form = |id| format!("[forms.{id}]\nrate_limit = 'off'\nredirect = '{REDIRECT}'\n");
    let listed = format!("allowed_origins = ['{SITE}', 'https://shop.example']\n");
    Server::start(&[form("open"), form("listed"), listed, form("confirm"), "without_key = 'confirm'".into()].concat())
        .await
}

#[tokio::test]
async fn next_is_followed_only_within_the_operators_sites_and_gets_nothing_appended() {
    let server = start().await;
    for (form, next, destination) in [
        ("open", "", REDIRECT),
        ("open", "https://example.com/thanks?x=1#top", "https://example.com/thanks?x=1#top"),
        ("open", "/спасибо", "https://example.com/%D1%81%D0%BF%D0%B0%D1%81%D0%B8%D0%B1%D0%BE"),
        ("open", "thanks.html", "https://example.com/contact/thanks.html"),
        ("open", "/a\r\nSet-Cookie: b", "https://example.com/aSet-Cookie:%20b"),
        ("open", "https://shop.example/", REDIRECT),
        ("open", "//other.example/", REDIRECT),
        ("open", "/\\other.example/", REDIRECT),
        ("open", "https://example.com@other.example/", REDIRECT),
        ("open", "http://example.com/", REDIRECT),
        ("open", "blob:https://example.com/1", REDIRECT),
        ("open", "javascript:alert(1)", REDIRECT),
        ("listed", "https://shop.example/", "https://shop.example/"),
        ("listed", "https://other.example/", REDIRECT),
    ] {
        let (path, key) = (format!("/f/{form}"), new_key());
        let fields = [("_key", key.as_str()), ("name", "Ann"), ("_next", next)];
        let from_site = |request: reqwest::RequestBuilder| {
            send(request.header("origin", SITE).header("referer", "https://example.com/contact/").form(&fields))
        };
        for _first_and_resend in 0..2 {
            assert_eq!(from_site(navigation(&server, &path)).await.destination(), destination, "{next}");
        }
        assert_eq!(from_site(server.post(&path)).await.json()["next"], destination, "{next}");
    }
}

#[tokio::test]
async fn no_posted_field_can_vouch_for_another_site() {
    let server = start().await;
    let other = "https://other.example/";
    let fields = [("name", "Ann"), ("_next", other), ("_page", other), ("_onceform_from", other)];
    for origin in [SITE, "null"] {
        let answer = send(navigation(&server, "/f/open").header("origin", origin).form(&fields)).await;
        assert_eq!(answer.destination(), REDIRECT);
    }
}

#[tokio::test]
async fn next_outlasts_our_own_pages_in_between() {
    let server = start().await;
    let request = navigation(&server, "/f/confirm").header("origin", SITE);
    let review = send(request.form(&[("name", "Ann"), ("_next", "/thanks")])).await;
    let editing = review.send_on(&server, "/f/confirm?step=edit").await;
    assert_eq!(editing.send_on(&server, "/f/confirm").await.destination(), "https://example.com/thanks");
}

#[tokio::test]
async fn our_own_addresses_are_the_ones_that_the_visitor_uses() {
    for (setting, start) in [
        ("public_url = 'https://example.com/forms/'", "https://example.com/forms/f/contact/thanks?"),
        ("trusted_proxies = ['127.0.0.1']", "https://proxy.example/f/contact/thanks?"),
        ("", "http://127.0.0.1:"),
    ] {
        let server = Server::start(&format!("{setting}\n[forms.contact]")).await;
        let request = server.post("/f/contact").header("x-forwarded-proto", "https");
        let answer = send(request.header("x-forwarded-host", "proxy.example").form(&[("name", "Ann")])).await;
        assert!(answer.json()["next"].as_str().unwrap().starts_with(start), "{answer:?}");
    }
}
