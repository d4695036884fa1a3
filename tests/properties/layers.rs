use std::fs;

/// The architecture page's table is the rule.
#[test]
fn a_folder_imports_only_from_those_above_it() {
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR"));
    let page = fs::read_to_string(root.join("docs/architecture.md")).unwrap();
    let layers: Vec<&str> = page
        .lines()
        .filter_map(|line| Some(line.strip_prefix("| `")?.split_once("/`")?.0))
        .collect();
    for folder in fs::read_dir(root.join("src"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.is_dir())
    {
        let rank = layers
            .iter()
            .position(|layer| folder.ends_with(layer))
            .unwrap_or_else(|| panic!("{folder:?} is not listed"));
        let mut paths = vec![folder];
        while let Some(path) = paths.pop() {
            paths.extend(
                fs::read_dir(&path)
                    .into_iter()
                    .flatten()
                    .map(|entry| entry.unwrap().path()),
            );
            let source = fs::read_to_string(&path).unwrap_or_default();
            layers[rank + 1..].iter().for_each(|lower| {
                assert!(
                    !source.contains(&format!("crate::{lower}")),
                    "{path:?} uses {lower}"
                );
            });
        }
    }
}
