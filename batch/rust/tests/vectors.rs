use pairlane::{ErrorKind, Result, Verdict};

pub fn read(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/vectors/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

pub fn from_hex(text: &str) -> Vec<u8> {
    hex::decode(text.trim_start_matches("0x")).unwrap()
}

/// A line of `TOKEN ... = EXPECTED  # LABEL`.
pub struct Row {
    pub tokens: Vec<String>,
    pub fields: Vec<Vec<u8>>,
    pub expected: String,
    pub label: String,
}

pub fn rows(name: &str) -> Vec<Row> {
    let row = |line: &str| {
        let (line, label) = line.split_once("# ").unwrap_or((line, ""));
        let (job, expected) = line.split_once('=').unwrap();
        let tokens: Vec<String> = job.split_whitespace().map(Into::into).collect();
        let fields = tokens.iter().map(|token| from_hex(&token.replace('+', ""))).collect();
        Row { tokens, fields, expected: expected.trim().into(), label: label.into() }
    };
    let rows: Vec<Row> = String::from_utf8(read(name)).unwrap().lines().map(row).collect();
    assert!(!rows.is_empty());
    rows
}

/// A result as the files write it.
pub fn text<T>(result: &Result<T>, show: impl Fn(&T) -> String) -> String {
    let code = match result.as_ref().map_err(pairlane::Error::kind) {
        Ok(value) => return show(value),
        Err(ErrorKind::False) => return "false".into(),
        Err(ErrorKind::BadLength) => "bad_length",
        Err(ErrorKind::BadEncoding) => "bad_encoding",
        Err(ErrorKind::NotOnCurve) => "not_on_curve",
        Err(ErrorKind::NotInSubgroup) => "not_in_subgroup",
        Err(ErrorKind::BadInput) => "bad_input",
        Err(kind) => panic!("no job should get {kind:?}"),
    };
    format!("error:{code}")
}

/// Some files say only `error`.
#[track_caller]
pub fn expect_verdicts<'a>(verdicts: &[Verdict], expected: impl IntoIterator<Item = &'a str>) {
    let expected: Vec<_> = expected.into_iter().collect();
    assert_eq!(verdicts.len(), expected.len());
    for (k, (verdict, expected)) in verdicts.iter().zip(expected).enumerate() {
        let found = text(verdict, |()| "true".into());
        assert!(
            found == expected || found.split(':').next() == Some(expected),
            "job {k}: {found}, not {expected}"
        );
    }
}

pub fn expected(rows: &[Row]) -> impl Iterator<Item = &str> {
    rows.iter().map(|row| row.expected.as_str())
}

pub fn kind<T>(result: Result<T>) -> Option<ErrorKind> {
    result.err().map(|error| error.kind())
}
