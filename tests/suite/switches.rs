//! Each row of the table of switches reaches every notation of the rules.

use merels::rules::{Setting, StatedRules, Switch};
use merels::{Rules, read_records};

use crate::common::{no_tables, run};

/// A setting that is not the default, as a parameter takes it.
fn unusual(switch: &Switch) -> String {
    match switch.setting(Rules::default()) {
        Setting::Variant(_) => "lasker".into(),
        Setting::Limit(_) => "7".into(),
        Setting::Toggle(is_on) => (!is_on).to_string(),
    }
}

fn stated(name: &str, setting: &str) -> Rules {
    let mut stated = StatedRules::default();
    stated.state(name, setting).unwrap();
    stated.rules()
}

#[test]
fn a_switch_changes_its_own_rule_under_each_of_its_names() {
    for switch in Switch::ALL {
        let setting = unusual(switch);
        let rules = stated(switch.name, &setting);
        let changed = Switch::ALL.iter().filter(|other| !other.is_default(rules));
        assert_eq!(changed.map(|other| other.name).collect::<Vec<_>>(), [switch.name]);
        assert_eq!([switch.tag, switch.sanmill].map(|name| stated(name, &setting)), [rules; 2]);
        assert_ne!(rules.to_string(), Rules::default().to_string());
        assert_eq!(serde_json::from_value::<Rules>(serde_json::json!(rules)).unwrap(), rules);
    }
}

#[test]
fn its_flag_is_saved_with_a_game() {
    for switch in Switch::ALL {
        let setting = unusual(switch);
        let name = switch.name.replace('_', "-");
        let flag = match setting.as_str() {
            "true" => format!("--{name}"),
            "false" => format!("--no-{name}"),
            _ => format!("--{name}={setting}"),
        };
        let saved = run(&no_tables(), &["convert", "d6", "--to", "pgn", &flag]).ok();
        let record = read_records(saved.as_bytes()).unwrap().remove(0).unwrap();
        assert_eq!(record.rules(), stated(switch.name, &setting), "{saved}");
    }
}
