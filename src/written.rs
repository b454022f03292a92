//! Numbers as a person would write them. Each is rounded once, from its exact value.

/// Fewer figures than an `f64` has, so that the noise of arithmetic never shows.
pub const FIGURES: usize = 12;

/// To so many decimals, and never minus zero.
pub fn rounded(value: f64, decimals: usize) -> f64 {
    // Scaling by a power of ten would round once on the way there and once on the way back.
    format!("{value:.decimals$}").parse().unwrap_or(value) + 0.0
}

/// To so many significant figures.
pub fn figures(value: f64, count: usize) -> f64 {
    format!("{value:.0$e}", count - 1).parse().unwrap_or(value) + 0.0
}

/// With exactly so many decimals: "7.00".
pub fn fixed(value: f64, decimals: usize) -> String {
    format!("{:.decimals$}", rounded(value, decimals))
}

/// With no more digits than it needs: "0.00014", "1e-310".
pub fn number(value: f64) -> String {
    match figures(value, FIGURES) {
        plain if plain == 0.0 || (1e-9..1e15).contains(&plain.abs()) => format!("{plain}"),
        extreme => format!("{extreme:e}"),
    }
}
