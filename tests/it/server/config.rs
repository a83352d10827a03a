//! The config file and the commands around it.

mod own_database {
    use serde_json::json;

    use crate::support::{Server, Site, eventually, new_key};

    const PROGRAM: &str = env!("CARGO_BIN_EXE_onceform");

    fn without_config() -> Site {
        let site = Site::on_sqlite("");
        std::fs::remove_file(site.path("onceform.toml")).unwrap();
        site
    }

    #[tokio::test]
    async fn in_an_empty_folder_it_serves_the_starter_forms_and_prints_a_request_that_works() {
        let site = without_config();
        let mut command = site.command(PROGRAM);
        command.env_remove("ONCEFORM_DATABASE");
        let server = Server::spawn(site, command).await;

        let curl = async || server.stdout().lines().find(|line| line.contains("curl")).map(str::to_owned);
        let curl = eventually("it prints a request", curl).await;
        let quoted: Vec<_> = curl.split('\'').collect();
        let key = quoted[1].strip_prefix("Idempotency-Key: ").unwrap();
        assert!(quoted[0].contains(&server.url("/api/contact")));
        server.submit("contact", key, &serde_json::from_str(quoted[5]).unwrap()).await.accepted();

        server.submit("contact", &new_key(), &json!({"name": "Иван", "phone": "+7 900 000-00-00"})).await.accepted();
        server.submit("contact", &new_key(), &json!({"name": "Иван"})).await.refused(422, "fields_invalid");
        server.submit("inquiries", &new_key(), &json!({"subject": "件名", "message": "内容"})).await.accepted();
        assert_eq!(server.site.rows().await.len(), 3);
    }

    #[tokio::test]
    async fn init_writes_a_valid_config_and_never_overwrites_one() {
        let site = without_config();
        site.stdout(&["init"]).await;
        let report = site.stdout(&["config", "check"]).await;
        assert!(report.contains("onceform.toml is valid") && report.contains("name, phone, email, service, comment"));

        site.set_config("# mine");
        assert!(site.error(&["init"]).await.contains("already exists"));
        assert_eq!(std::fs::read_to_string(site.path("onceform.toml")).unwrap(), "# mine");
    }

    #[tokio::test]
    async fn each_mistake_is_reported_with_its_line_and_what_to_write() {
        for (config, expected) in [
            ("\nlisten = 8080", "line 2: listen: write a text in quotes"),
            ("[forms.a]\nrate_limt = 'off'", "line 2: forms.a.rate_limt: unknown key; did you mean `rate_limit`?"),
            ("[forms.a]\nrate_limit = '30'", r#"line 2: forms.a.rate_limit: write "off", or a rate"#),
            ("[forms.a]\nclosed = 'yes'", "line 2: forms.a.closed: write true or false"),
            ("[forms.a]\nlanguage = 'de'", "line 2: forms.a.language: write one of `en`, `ja`, `ru`"),
            ("[forms.a]\nretain = '1 moon'", "line 2: forms.a.retain: write a length of time"),
            ("[forms.a]\nsign_in = true", "line 2: forms.a.sign_in: add an [identity] table"),
            (
                "[forms.a]\nallowed_origins = ['example.com']",
                r#"line 2: forms.a.allowed_origins: write each origin as"#,
            ),
            (
                "[forms.a]\nfields = [\n{ name = 'x' },\n{ name = 'y', min = 1 }]",
                "line 4: forms.a.fields.min: unknown key",
            ),
            ("[forms.a]\nfields = [{ name = 'x' }, { name = 'x' }]", "`x` is declared twice"),
            ("[forms.a]\nfields = [{ name = '_key' }]", "`_key` has a special meaning"),
            ("[forms.a]\nsecret = '${ONCEFORM_TEST_UNSET}'", "the environment variable ONCEFORM_TEST_UNSET is not set"),
            ("[forms.'a b']", "line 1: forms.a b: a name takes"),
            ("[forms.a]\n[forms.a]", "line 2: this is not valid TOML"),
            ("[identity]\ntype = 'header'\nheader = 'x-user'", "line 2: identity.type: a header is believed only from"),
            ("database = ':memory:'", "line 1: database: a database in memory would lose"),
        ] {
            let site = Site::on_sqlite(config);
            for command in [&["config", "check"][..], &["serve", "--listen", "127.0.0.1:0"]] {
                let error = site.error(command).await;
                assert!(error.contains(expected), "{error:?} doesn't say {expected:?}");
            }
        }
    }

    #[tokio::test]
    async fn no_error_repeats_a_secret() {
        for config in [
            "database = 'postgres://u:hunter2#@x:y/z'",
            "[forms.a]\nsecret = 'hunter2",
            "[forms.a]\nclosed = 'hunter2'",
        ] {
            let error = Site::on_sqlite(config).error(&["config", "check"]).await;
            assert!(error.contains("line ") && !error.contains("hunter2"), "{error}");
        }
    }

    #[tokio::test]
    async fn a_file_as_notepad_saves_it_reads_like_a_clean_one() {
        let config = "[forms.a]\nfields = [{ name = '氏名' }]\n";
        let clean = Site::on_sqlite(config);
        let report = clean.stdout(&["config", "check"]).await;
        clean.set_config(&format!("\u{FEFF}{}", config.replace('\n', "\r\n")));
        assert_eq!(clean.stdout(&["config", "check"]).await, report);
    }

    #[tokio::test]
    async fn a_flag_beats_the_environment_which_beats_the_file() {
        let site = Site::on_sqlite("database = '${FOLDER}/$${file}.db'");
        let report = async |variable: Option<&str>, flags: &[&str]| {
            let mut command = site.command(PROGRAM);
            command
                .env_remove("ONCEFORM_DATABASE")
                .env("FOLDER", "data")
                .envs(variable.map(|path| ("ONCEFORM_DATABASE", path)));
            String::from_utf8(command.args(["config", "check"]).args(flags).output().await.unwrap().stdout).unwrap()
        };
        assert!(report(None, &[]).await.contains("data/${file}.db"));
        assert!(report(Some("environment.db"), &[]).await.contains("environment.db"));
        assert!(report(Some("environment.db"), &["--database", "flag.db"]).await.contains("flag.db"));
    }

    #[tokio::test]
    async fn a_mistyped_path_is_an_error_and_no_empty_database() {
        let site = Site::on_sqlite("");
        assert!(site.error(&["export", "--database", "typo.db"]).await.contains("typo.db does not exist"));
        assert!(!site.path("typo.db").exists());
        assert!(site.error(&["serve", "--config", "typo.toml"]).await.contains("cannot read typo.toml"));
    }
}
