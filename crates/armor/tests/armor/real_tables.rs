//! Tables that are laid out as real games have them, and bring their own game.

use expect_test::{Expect, expect};
use oddsmith_armor::table::{Answers, Layout, Scale, Table, Weightless, adopt, import, preview};
use serde_json::{Value, json};

use crate::common::{solve, with};

const BY_TYPE: &[u8] = include_bytes!("../cases/tables/percent-by-type.csv");
const WITH_SECTIONS: &[u8] = include_bytes!("../cases/tables/percent-with-sections.csv");
const BY_POSITION: &[u8] = include_bytes!("../cases/tables/points-by-position.csv");

fn starter() -> Value {
    crate::common::starter()
}

/// `scenario` with the table, as it is guessed.
pub fn adopted(scenario: &Value, file: &[u8]) -> Value {
    adopt(scenario, file, &preview(scenario, file).unwrap().layout).unwrap().document
}

#[test]
fn each_column_and_the_formula_are_guessed() {
    let check = |file: &[u8], want: Expect| {
        let preview = preview(&starter(), file).unwrap();
        let columns = preview.headings.iter().zip(&preview.layout.columns);
        let columns = columns.map(|(heading, column)| match column.role.is_named() {
            true => format!("{heading}={}:{}", column.role.key(), column.name),
            false => format!("{heading}={}", column.role.key()),
        });
        want.assert_eq(&format!(
            "{}: {}",
            preview.layout.formula.key(),
            columns.collect::<Vec<_>>().join(" ")
        ));
    };
    check(
        BY_TYPE,
        expect![
            "percent: Name=name Type=slot Weight=weight Special=ignore Physical=type:physical Strike=type:strike Slash=type:slash Pierce=type:pierce Magic=type:magic Fire=type:fire Holy=type:holy Poise=figure:poise Price=figure:price"
        ],
    );
    check(
        WITH_SECTIONS,
        expect![
            "percent: name=name id=ignore Slot=slot class=ignore Price=figure:price DEF=figure:def =ignore Stun_Resistance=type:stun =ignore Slashing_Resistance=type:slashing Piercing_Resistance=type:pierce Blunt_Resistance=type:blunt Rending_Resistance=type:rending Fire_Resistance=type:fire Frost_Resistance=type:frost tags=ignore"
        ],
    );
    check(
        BY_POSITION,
        expect![
            "flat: set=ignore name=name position=slot poise=figure:poise weight=weight physical=type:physical magic=type:magic fire=type:fire lightning=type:lightning bleed=type:bleed poison=type:poison location=ignore"
        ],
    );
}

#[test]
fn each_table_gives_a_proven_outfit_and_comes_back_from_its_export() {
    for file in [BY_TYPE, WITH_SECTIONS, BY_POSITION] {
        let scenario = adopted(&starter(), file);
        let report = solve(&scenario).unwrap();
        assert_eq!(report["search"]["proven"], true);
        assert!(report["outfits"][0]["pieces"].as_array().unwrap().len() > 2, "{report}");
        assert_eq!(report["notices"][0]["code"], "armor.notice.full_coverage");

        let export = Table::Pieces.export(&scenario).unwrap();
        assert_eq!(adopted(&scenario, export.as_bytes()), scenario);
        assert_eq!(Table::Pieces.import(&scenario, export.as_bytes()).unwrap().document, scenario);
    }
}

#[test]
fn own_limbs_figures_and_several_slots_come_back_from_an_export() {
    let scenario = json!({"calc": "armor", "formula": "percent",
        "body": {"limbs": ["torso", "Weight"], "types": ["slash", "name"]},
        "pieces": [{"name": "robe", "slots": ["shirt", "coat"], "weight": 2, "figures": {"warmth": 7},
                    "resistance": {"slash": 0.5, "name": -0.25}, "coverage": {"torso": 1, "Weight": 0.4}},
                   {"name": "cap", "slot": "hat", "worn": false, "figures": {"price": 0}}]});
    let export = Table::Pieces.export(&scenario).unwrap();
    assert_eq!(adopted(&scenario, export.as_bytes()), scenario);
}

#[test]
fn the_starters_export_brings_its_game_back() {
    let export = Table::Pieces.export(&starter()).unwrap();
    assert_eq!(adopted(&starter(), export.as_bytes()), starter());
    let back = adopted(&adopted(&starter(), BY_TYPE), export.as_bytes());
    assert_eq!([&back["pieces"], &back["formula"]], [&starter()["pieces"], &json!("divisor")]);
}

#[test]
fn rows_of_one_name_are_told_apart() {
    let file = b"name,slot,fire\nPlate,head,5\nPlate,chest,9\nCap,head,1\nCap,head,2";
    let pieces = adopted(&starter(), file)["pieces"].take();
    let names: Vec<&Value> = pieces.as_array().unwrap().iter().map(|it| &it["name"]).collect();
    assert_eq!(names, ["Plate (head)", "Plate (chest)", "Cap", "Cap (2)"]);
}

#[test]
fn a_table_that_protects_nothing_is_refused() {
    let reasons = [
        ("name,slot,price\ncap,hat,5", "no_types"),
        ("name,slot,fire\ncap,hat,0", "no_resistance"),
        ("name,slot,fire,head\ncap,hat,5,0", "no_coverage"),
    ];
    for (file, reason) in reasons {
        let layout = preview(&starter(), file.as_bytes()).unwrap().layout;
        let refusal = adopt(&starter(), file.as_bytes(), &layout).unwrap_err();
        assert_eq!(refusal.reason.args["reason"]["code"], format!("armor.csv.useless.{reason}"));
    }
}

#[test]
fn a_quote_that_is_never_closed_is_refused_with_its_row() {
    for rest in ["hood,hat,3,\nmask,face,4,", "hood,hat,3,\"warm, dry\"\nmask,face,4,"] {
        let file = format!("name,slot,cut,note\ncap,hat,2,\"worn out\n{rest}");
        let reason = Table::Pieces.import(&starter(), file.as_bytes()).unwrap_err().reason;
        assert_eq!(
            (reason.code.as_str(), &reason.args["row"]),
            ("armor.csv.open_quote", &json!(2))
        );
    }
}

#[test]
fn a_quoted_cell_may_hold_separators_lines_and_quotes() {
    for note in ["\"warm, dry\"", "\"warm, dry\" ", "\"warm,\n\"\"dry\"\"\n\"", "5\" brim"] {
        let file = format!("name,slot,cut,note\ncap,hat,2,{note}\nmask,face,4,");
        assert!(Table::Pieces.import(&starter(), file.as_bytes()).is_ok(), "{note}");
    }
}

#[test]
fn another_games_table_inherits_no_anatomy() {
    let scenario =
        adopted(&starter(), b"name,slot,cut,head,chest\ncoif,hat,2.5,1,0\nmail,coat,2,0,1");
    assert_eq!(scenario["body"]["limbs"], json!(["head", "chest"]));
    assert!(["hit_weights", "limb_hp", "vulnerability"].iter().all(|key| scenario[key].is_null()));
    assert_eq!(adopted(&starter(), BY_TYPE)["body"]["limbs"], json!(["body"]));

    let revised = adopted(&starter(), include_bytes!("../../../../docs/samples/pieces.csv"));
    assert_eq!(revised, starter());
}

#[test]
fn a_renamed_or_lost_type_keeps_the_weapons() {
    let export = Table::Pieces.export(&starter()).unwrap();
    let renamed =
        adopted(&starter(), export.replacen("\"chop\"", "\"resistance.hew\"", 1).as_bytes());
    let want = starter()["weapons"].to_string().replace("\"chop\"", "\"hew\"");
    assert_eq!(renamed["weapons"], serde_json::from_str::<Value>(&want).unwrap());
    assert_eq!(solve(&renamed).unwrap()["outfits"], solve(&starter()).unwrap()["outfits"]);

    let fewer = adopted(&starter(), b"name,slot,pierce,cut,chop,fire,acid\ncoif,hat,2,2.5,2,2,2");
    assert_eq!(fewer["weapons"][0]["damage"], json!({"chop": 40}));
}

#[test]
fn a_doubt_is_refused_until_it_is_answered() {
    let file = b"name,slot,weight,fire\ncap,head,1,1\nhelm,head,,0.5";
    let layout = preview(&starter(), file).unwrap().layout;
    let read = |resistances, weightless| {
        let layout = Layout { answers: Answers { resistances, weightless }, ..layout.clone() };
        let pieces =
            adopt(&starter(), file, &layout).map_err(|it| it.reason.code)?.document["pieces"]
                .take();
        Ok(pieces
            .as_array()
            .unwrap()
            .iter()
            .map(|it| it["resistance"]["fire"].clone())
            .collect::<Value>())
    };
    assert_eq!(read(None, None), Err(Weightless::QUESTION.to_owned()));
    assert_eq!(read(None, Some(Weightless::Zero)), Err(Scale::QUESTION.to_owned()));
    assert_eq!(read(Some(Scale::Percents), Some(Weightless::Zero)), Ok(json!([1, 0.5])));
    assert_eq!(read(Some(Scale::Fractions), Some(Weightless::LeftOut)), Ok(json!([100])));
}

#[test]
fn cells_that_the_game_would_misread_are_refused() {
    let game =
        json!({"calc": "armor", "formula": "flat", "body": {"limbs": ["head"], "types": ["fire"]}});
    let refusal = |game: &Value, file: &str| {
        let reason = import(game, file.as_bytes(), &[], None).unwrap_err().reason;
        reason.args.get("reason").map_or(json!(reason.code), |cause| cause["code"].clone())
    };
    assert_eq!(refusal(&game, "name,slot,fire\ncap,hat,30%"), "armor.csv.not_points");
    let mixed = "name,slot,fire,head\na,s,2,90\nb,s,2,1\nc,s,2,100";
    assert_eq!(refusal(&game, mixed), "armor.csv.share_among_percents");
    let capped = with(&game, json!({"search": {"max": {"price": 50}}}));
    assert_eq!(
        refusal(&capped, "name,slot,fire,price\na,s,2,90\nb,s,2,"),
        "armor.csv.doubt.figure"
    );
}

#[test]
fn units_and_percentages_are_taken_as_they_are_meant() {
    let file = "name,slot,Kg,pierce,cut,chop,blunt,bullet,tear,head\n\
                a,s,2,30%,30%,30%,30%,30%,30%,90\nb,s,1.5 KG,5%,5%,5%,5%,5%,5%,3\nc,s,1,,,,,,9%,100";
    let scenario = adopted(&starter(), file.as_bytes());
    let second = &scenario["pieces"][1];
    assert_eq!(
        json!([
            scenario["formula"],
            second["weight"],
            second["resistance"]["cut"],
            second["coverage"]["head"]
        ]),
        json!(["percent", 1.5, 5, 0.03])
    );
}

#[test]
fn two_types_cannot_share_a_name() {
    let file = b"name,slot,fire,frost\ncap,hat,5,9";
    let mut layout = preview(&starter(), file).unwrap().layout;
    layout.columns[3].name = "Fire ".into();
    assert_eq!(
        adopt(&starter(), file, &layout).unwrap_err().reason.code,
        "armor.csv.repeated_column"
    );
}
