//! The same labels for every contestant, such as `vault/queue-export-17`.

const WORDS: [&str; 20] = [
    "account", "backup", "cluster", "config", "daemon", "export", "filter", "gateway", "import",
    "ledger", "mirror", "network", "packet", "queue", "replica", "router", "schema", "stream",
    "ticket", "vault",
];

pub fn labels(count: usize) -> Vec<String> {
    let mut rng = fastrand::Rng::with_seed(7);
    let mut word = || WORDS[rng.usize(..WORDS.len())];
    (0..count)
        .map(|index| format!("{}/{}-{}-{index}", word(), word(), word()))
        .collect()
}
