//! A `vary` works on a trimmed scenario, which must give the whole one's figures.

use oddsmith_core::path;
use serde_json::{Value, json};

use crate::common::{at, solve, with};

#[test]
fn each_point_equals_the_scenario_run_alone() {
    let mut scenario = crate::common::starter();
    scenario["pieces"][7]["worn"] = true.into();
    scenario["weapon"] = "spear".into();
    scenario["search"]["locked"] = json!(["mail shirt"]);
    let fields = [
        "pieces.7.resistance.pierce",
        "pieces.20.coverage.head",
        "pieces.4.weight",
        "weapons.3.penetration",
        "weapons.6.damage.cut",
        "vulnerability.head.pierce",
        "search.max_weight",
    ];
    let watches = [
        "expected_damage",
        "limbs.head.hits_to_disable",
        "weapons.6.expected_damage",
        "outfits.0.weight",
    ];
    for (field, watch) in fields.into_iter().flat_map(|field| watches.map(|watch| (field, watch))) {
        let vary = json!({"field": field, "from": 1, "to": 13, "step": 4, "watch": watch});
        let report = solve(&with(&scenario, json!({"vary": vary}))).unwrap();
        let points = report["vary"]["points"].as_array().unwrap();
        assert_eq!(points.len(), 4);
        for point in points {
            let mut alone = scenario.clone();
            path::set(&mut alone, field, point["value"].clone());
            let figure = solve(&alone).ok().and_then(|it| at(&it, watch).and_then(Value::as_f64));
            assert_eq!(point["figure"].as_f64(), figure, "{watch} at {field} = {}", point["value"]);
        }
    }
}
