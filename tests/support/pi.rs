//! Where `tests/run` puts pi, and the command line that starts it with a scripted model.

pub const NODE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/target/node");

pub fn program() -> String {
    format!("{NODE}/node_modules/.bin/pi")
}

pub fn arguments(more: &[&str]) -> Vec<String> {
    let model = format!("{NODE}/scripted-model.ts");
    [
        "--offline",
        "-np",
        "-nc",
        "-e",
        &model,
        "--model",
        "faux/scripted",
    ]
    .iter()
    .chain(more)
    .map(|word| (*word).to_owned())
    .collect()
}
