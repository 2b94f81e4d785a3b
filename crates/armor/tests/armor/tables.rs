//! Pieces and weapons as CSV.

use oddsmith_armor::table::Table;
use oddsmith_core::Phrase;
use proptest::{collection::vec, prelude::*, sample::select};
use serde_json::{Value, json};

use crate::common::{seeded, solve};

const CLEAN: &str = "name,slot,weight,inventory,cut,head,left_arm\nкаска,шлем,1.25,0,2.5,0.5,0\n\"hood, wool\",шлем,0.2,2,1,1,0.1\n";

fn starter() -> Value {
    crate::common::starter()
}

fn pieces(file: impl AsRef<[u8]>) -> Value {
    Table::Pieces.import(&starter(), file.as_ref()).unwrap().document["pieces"].take()
}

fn refusal(file: &str) -> Phrase {
    Table::Pieces.import(&starter(), file.as_bytes()).unwrap_err().reason
}

#[test]
fn pieces_start_unworn_and_the_rest_of_the_scenario_stays() {
    let mut want = starter();
    want["pieces"] = json!([
        {"name": "каска", "slot": "шлем", "worn": false, "weight": 1.25,
         "resistance": {"cut": 2.5}, "coverage": {"head": 0.5}},
        {"name": "hood, wool", "slot": "шлем", "worn": false, "weight": 0.2, "inventory": 2,
         "coverage": {"head": 1, "left_arm": 0.1}}]);
    let imported = Table::Pieces.import(&starter(), CLEAN.as_bytes()).unwrap();
    assert_eq!((imported.document, imported.notes), (want, vec![]));
}

#[test]
fn what_spreadsheets_save_reads_as_the_clean_file() {
    let variants = [
        format!("\u{feff}{}", CLEAN.replace('\n', "\r\n")),
        CLEAN.replace('\n', "\r"),
        format!("sep=,\nArmour, by name\n\n,,,\n{}\n# draft\nTotal,,1.45,2\n", CLEAN.replace('\n', ",,\n\n")),
        CLEAN.replacen('\n', "\n,,kg,cells,,,\n---,---\n", 1),
        CLEAN.replace(',', ", ").replace(",  ", ", "),
        CLEAN.replace("1.25", "1.25 kg").replace("0.5", "50%").replace(",2,1,", ",2.0,—,"),
        CLEAN.replacen("шлем,0.2", "ШЛЕМ.,0.2", 1),
        CLEAN.replacen("шлем,0.2", "шле\u{301}м,0.2", 1),
        CLEAN.replacen("каска", "каска\0", 1),
        format!("```csv\n{CLEAN}```"),
        "Слот;НАЗВАНИЕ;Вес, кг;Ячейки инвентаря;Режущий урон;Покрытие (голова);Левая рука, %\nшлем;каска;1,250;;2,5;0,5;\nшлем;hood, wool;0,2;2;;1;10".into(),
        "Item\tSlot\tWeight (kg)\tInventory\tresistance.cut\tHead coverage\tLeftArm\nкаска\tшлем\t1,25\t0\t2,5\t0,5\nhood, wool\tшлем\t0,2\t2\t1\t1\t0,1".into(),
    ];
    for variant in variants {
        assert_eq!(pieces(&variant), pieces(CLEAN), "{variant}");
    }
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let windows_1251 =
        |letter: char| if letter.is_ascii() { letter as u8 } else { (letter as u32 - 0x350) as u8 };
    for file in [utf16(&format!("\u{feff}{CLEAN}")), CLEAN.chars().map(windows_1251).collect()] {
        assert_eq!(pieces(file), pieces(CLEAN));
    }
}

#[test]
fn a_bad_cell_is_refused_at_its_row_and_column() {
    let faults = [
        ("b,s,no,heavy,1", "D", "refusal.not_a_number"),
        ("b,s,no,\"1,250\",1", "D", "refusal.ambiguous_number"),
        ("b,s,no,1,50", "E", "refusal.out_of_range"),
        ("b,s,maybe,1,1", "C", "armor.csv.not_a_switch"),
        ("b,s,да,1,1", "B", "armor.refusal.slot_taken"),
        ("b,,no,1,1", "B", "refusal.missing"),
        ("\"b,s,no,1,1\nc,s,no,1,1", "B", "refusal.missing"),
    ];
    for (row, column, code) in faults {
        let file =
            format!("Title\r\n\r\nname,slot,worn,weight,head\r\n\"a\r\nb\",s,yes,1,1\r\n\r\n{row}");
        let args = refusal(&file).args;
        assert_eq!(
            json!([args["row"], args["column"], args["reason"]["code"]]),
            json!([6, column, code])
        );
    }
}

#[test]
fn a_file_that_could_be_misread_is_refused() {
    let faults = [
        ("", "no_header.pieces"),
        ("name,cut\na,1", "no_header.pieces"),
        ("PK\x03\x04", "workbook"),
        ("name,slot\n", "no_rows"),
        ("name,slot,weight\na,s,1,5", "long_row"),
        ("name,slot,cut,Режущий\na,s,1,2", "repeated_column"),
        ("name,slot,peirce\na,s,2", "misspelt_column"),
        ("name;slot;weight;cut\na;s;1.250;1,5", "cell"),
        (&format!("name,slot\n{}", "a,s\n".repeat(10_001)), "too_many_rows"),
    ];
    for (file, code) in faults {
        assert_eq!(refusal(file).code, format!("armor.csv.{code}"));
    }
    let as_weapons = Table::Weapons.import(&starter(), CLEAN.as_bytes());
    assert_eq!(as_weapons.unwrap_err().reason.code, "armor.csv.not_weapons");
}

#[test]
fn columns_of_the_designers_own_are_noted() {
    let imported = Table::Pieces.import(&starter(), b"id,name,slot,heat\n7,a,s,2").unwrap();
    assert_eq!(imported.notes[0].args["headings"], json!(["id", "heat"]));
}

#[test]
fn a_new_list_leaves_a_scenario_that_runs() {
    let mut scenario = starter();
    scenario["compare"] = json!(["jeans"]);
    scenario["search"]["min_inventory"] = 0.into();
    let scenario = Table::Pieces.import(&scenario, CLEAN.as_bytes()).unwrap().document;
    let scenario =
        Table::Weapons.import(&scenario, "Оружие;Рваный\nпила;9".as_bytes()).unwrap().document;
    assert_eq!(scenario["weapons"], json!([{"name": "пила", "damage": {"tear": 9}}]));
    assert_eq!(solve(&scenario).unwrap()["limbs"]["head"]["total"], 50.0);
}

#[test]
fn the_starter_comes_back_from_its_export() {
    for table in [Table::Pieces, Table::Weapons] {
        let file = table.export(&starter()).unwrap();
        assert_eq!(table.import(&starter(), file.as_bytes()).unwrap().document, starter());
    }
}

#[test]
fn an_exported_name_is_never_a_formula() {
    let scenario = json!({"calc": "armor", "pieces": [{"name": "=1+1", "slot": "@a;=b"}]});
    let file = Table::Pieces.export(&scenario).unwrap();
    assert!(file.lines().nth(1).unwrap().starts_with(r#""'=1+1","'@a;=b","#), "{file}");
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn any_piece_comes_back_from_its_export(
        name in "[-=+@'\"#,;a-cя0-9]([-='\",;\t\n a-c]{0,6}[-'\",a-c])?",
        slot in "[-=a-c1,]{1,3}", weight in 0.001..1e6, cut in 1.001..9.0, head in 1e-9..1.0,
    ) {
        let piece = json!({"name": name, "slot": slot, "weight": weight,
                           "resistance": {"cut": cut}, "coverage": {"head": head}});
        let scenario = json!({"calc": "armor", "pieces": [piece]});
        prop_assert_eq!(pieces(Table::Pieces.export(&scenario).unwrap()), json!([piece]));
    }

    #[test]
    fn a_damaged_file_is_refused_or_gives_a_sound_catalogue(
        harms in vec((0..CLEAN.len(), select(&b"\0\n\r\",;.-e9% \xff"[..])), 1..6),
    ) {
        let mut file = CLEAN.as_bytes().to_vec();
        harms.into_iter().for_each(|(at, byte)| file[at] = byte);
        match Table::Pieces.import(&json!({"calc": "armor", "search": {}}), &file) {
            Ok(imported) => prop_assert!(solve(&imported.document).is_ok()),
            Err(refusal) => prop_assert!(refusal.reason.code.starts_with("armor.csv.")),
        }
    }
}
