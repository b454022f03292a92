use meniscus::options::quantity::read;
use meniscus::stage::Stage;
use meniscus::written;
use serde_json::json;

#[test]
fn a_quantity_is_read_exactly_however_it_is_typed() {
    for (unit, expected, texts) in [
        (
            "mL",
            12.0,
            &[
                "12 mL",
                "12ml",
                "12 cm3",
                "12 cm³",
                "0,012 L",
                "１２",
                "１２　ｍＬ",
                "12000 µL",
                "+12.",
            ][..],
        ),
        (
            "mL",
            1234.5,
            &["1 234,5", "1,234.5", "1.234,5", "1\u{202f}234.5 mL"],
        ),
        ("°", -30.0, &["-30°", "−30 deg", "－３０º", "- 30"]),
        (
            "mol/L",
            0.001,
            &[
                "1×10^-3",
                "1 x 10^-3 M",
                "1×10⁻³ mol dm⁻³",
                "10^-3",
                "1*10^(-3)",
                "1E-3 mol/dm3",
                "1 mM",
            ],
        ),
        (
            "mol/L",
            0.00014,
            &[
                "0.14 mM",
                "140 μM",
                "140 uM",
                "140000 nM",
                "0,00014 mol·L⁻¹",
            ],
        ),
        ("mm", 15.0, &["1,5 cm", "15MM"]),
        ("s", 0.25, &["250 ms", ".25 s"]),
    ] {
        for text in texts {
            assert_eq!(read(text, unit), Ok(expected), "{text}");
        }
    }
}

#[test]
fn what_could_be_misread_is_refused() {
    for (text, cause) in [
        ("1,500 mL", "1.500 or 1500"),
        ("5 g", "not a number in mL"),
        ("5 M", "not a number in mL"),
        ("1 2", "not a number"),
        ("1,2,3", "not a number"),
        ("1.2.3", "not a number"),
        ("2^3", "not a number"),
        ("110^2", "not a number"),
        ("5x10", "not a number"),
        ("1-2", "not a number"),
        ("--1", "not a number"),
        ("1e999", "not a number"),
        ("", "not a number"),
    ] {
        assert!(read(text, "mL").unwrap_err().0.contains(cause), "{text}");
    }
}

#[test]
fn a_link_an_attribute_and_an_action_read_alike() {
    let linked =
        Stage::open("clean-tube=12 cm3 HCl:1×10^-3 mol/dm3&picked=clean-tube&tilt=30°").unwrap();
    let [mut loaded, mut acted] = [(); 2].map(|()| Stage::open("picked=clean-tube").unwrap());
    loaded.load("clean-tube", Some("１２ ml HCl:1000000 nM"));
    loaded.load("tilt", Some("30 deg"));
    for action in ["add", "clearCurve", "tilt"] {
        let args = json!({"reagent": "HCl", "molarity": "1 mM", "ml": "12 cm³", "degrees": "30°"});
        acted.act(action, args).unwrap();
    }
    for stage in [linked, loaded, acted] {
        assert!(
            stage
                .link()
                .contains("&clean-tube=12+HCl:0.001&picked=clean-tube&tilt=30&"),
            "{}",
            stage.link()
        );
    }
}

#[test]
fn a_number_is_rounded_once_and_shows_no_noise() {
    assert_eq!(written::number(0.14 / 1000.0), "0.00014");
    assert_eq!(written::number(0.1 + 0.2), "0.3");
    // By way of three decimals it would be 1.40.
    assert_eq!(written::fixed(1.3946, 2), "1.39");
    assert_eq!(written::fixed(-0.001, 2), "0.00");
    assert_eq!(written::number(-1e300), "-1e300");
}
