//! Makes the bestiary from the monsters' own text: `bestiary TEXTS OUTPUT`.
//!
//! `./dev import monsters` runs it. It writes a monster a line, to be reviewed as a diff.

use std::{env, error::Error, fs};

use oddsmith_dnd5e::statblock::{self};
use serde_json::json;

const CREDIT: &str = "This work includes material taken from the System Reference Document 5.1 \
    (\"SRD 5.1\") by Wizards of the Coast LLC, available at \
    https://dnd.wizards.com/resources/systems-reference-document, and from the System Reference \
    Document 5.2.1 (\"SRD 5.2.1\") by Wizards of the Coast LLC, available at \
    https://www.dndbeyond.com/srd. Both are licensed under the Creative Commons Attribution 4.0 \
    International License, available at https://creativecommons.org/licenses/by/4.0/legalcode. \
    The stat blocks are reduced to their combat figures, and a few are corrected.";

fn main() -> Result<(), Box<dyn Error>> {
    let [_, texts, output] = &env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: bestiary TEXTS OUTPUT".into());
    };
    let texts = fs::read_to_string(texts)?;
    let entries = texts.split("\n=== ").skip(1).map(entry).collect::<Result<Vec<_>, _>>()?;
    let json =
        format!("{{\"credit\":{},\"entries\":[\n{}\n]}}\n", json!(CREDIT), entries.join(",\n"));
    fs::write(output, json)?;
    println!("{} monsters written to {output}", entries.len());
    Ok(())
}

fn entry(block: &str) -> Result<String, String> {
    let (id, text) = block.split_once('\n').ok_or("a monster has no text")?;
    let fighter = statblock::read(text).map_err(|reason| format!("{id}: {reason:?}"))?.keys();
    let edition = if id.ends_with("-2024") { "2024" } else { "2014" };
    Ok(format!(r#"{{"id":"{id}","edition":"{edition}","fighter":{fighter}}}"#))
}
