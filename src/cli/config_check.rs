//! `onceform config check`.

use super::Options;

pub fn run(options: &Options) -> anyhow::Result<()> {
    let config = options.load()?;
    match options.config_file() {
        Some(path) => println!("{} is valid. It stores in {}.", path.display(), config.database),
        None => println!("There is no config file, so these starter forms are served. `onceform init` writes one."),
    }
    if config.forms.is_empty() {
        println!("It has no form yet; the line [forms.contact] is enough to make one.");
    }
    for form in config.forms.values() {
        let list =
            |names: Vec<&str>, if_none: &str| if names.is_empty() { if_none.to_owned() } else { names.join(", ") };
        println!("\n{}{}", form.id, if form.closed { " (closed)" } else { "" });
        println!(
            "  fields:     {}",
            list(form.fields.iter().map(|field| &*field.name).collect(), "whatever is posted")
        );
        println!("  follow-ups: {}", list(form.triggers.iter().map(|trigger| &*trigger.follow_up).collect(), "none"));
    }
    Ok(())
}
