//! A damaged config is taken, or refused with one of its lines. It never panics or shows a secret.

use onceform::Onceform;
use tempfile::TempDir;

use super::mutation::mutate;

const SECRET: &str = "hush0hush0hush0hush0hush0hush0hush0hush0";

/// It has no `listen`, whose damaged host names would be looked up.
const SEED: &str = r#"
public_url = "https://forms.example.com/forms"
trusted_proxies = ["127.0.0.1/32", "::1"]
time_zone = "Asia/Tokyo"
limits = { fields_size = "64KiB", fields = 20, json_depth = 4, silence = "30s" }
identity = { type = "jwt", algorithm = "HS256", secret = "SECRET", issuer = "app", audience = "forms" }

[forms.contact]
language = "ru"
allowed_origins = ["https://example.com"]
rate_limit = "30/min"
retain = "365d"
charset = "shift_jis"
secret = "SECRET"
require_one_of = ["age", "size"]
fields = [
  { name = "名前", required = true, min_length = 1, max_length = 100, label = { en = "Name", ru = "Имя" } },
  { name = "age", type = "number", min = 0, max = 1.5e2 },
  { name = "size", type = "select", options = ["S", "M"] },
  { name = "cv", type = "file", accept = [".pdf", "image/*"] },
]

[forms.contact.follow_ups.crm]
type = "webhook"
url = "https://example.com/leads?price=$${price}"
secret = "whsec_SECRET"
retry = ["5s", "5m"]
when = { size = ["S"] }

[forms.members]
sign_in = true
key_format = "uuid"
captcha = { type = "altcha", cost = 100 }
"#;

#[rustfmt::skip]
const TOKENS: &[&[u8]] = &[
    b"\"", b"'", b"\"\"\"", b"[", b"]", b"[[", b"{", b"}", b"=", b",", b".", b"#", b"\n", b"\r\n", b"\r", b" ", b"-",
    b"0", b"99999999999999999999", b"9999", b"nan", b"inf", b"true", b"1979-05-27", b"${", b"${}", b"${=}", b"$",
    b"\\", b"\\u0000", b"\\ud800", b"\0", b"/", b":", b"\xef\xbb\xbf", b"\xe3\x80\x80", b"\xf0\x9f\x98\x80", b"{ a = ",
];

#[tokio::test]
async fn a_damaged_config_is_taken_or_refused_with_its_line_own_database() {
    let (cases, mut random) = super::cases(2000);
    let seed = SEED.replace("SECRET", SECRET);
    // A config that is taken fails one step later, and quickly, on this database.
    let folder = TempDir::new().unwrap();
    let database = folder.path().join("missing/onceform.db");
    let mut taken = 0;
    for _ in 0..cases {
        let config = String::from_utf8_lossy(&mutate(seed.as_bytes(), TOKENS, &mut random)).into_owned();
        let opened = Onceform::builder(&config).database(database.to_str().unwrap()).open().await;
        let error = opened.err().unwrap().to_string();
        if error.starts_with("cannot open") {
            taken += 1;
            continue;
        }
        let line = error.strip_prefix("onceform's config: line ").and_then(|rest| rest.split(':').next()?.parse().ok());
        assert!(line.is_some_and(|line| (1..=config.split('\n').count()).contains(&line)), "{error}\n{config}");
        assert!(!error.contains(SECRET), "{error}\n{config}");
    }
    println!("{cases} configs: {taken} taken");
    assert!(0 < taken && taken < cases);
}
