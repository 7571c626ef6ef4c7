//! Draws docs/performance.svg from the ratios that the other benchmarks last recorded.

use std::fmt::Write;
use std::fs;

const LABELS: f64 = 330.0;
const ROW: f64 = 15.0;
const TOP: f64 = 46.0;
/// Pixels for each doubling, and the doublings shown on each side of a tie.
const OCTAVE: f64 = 62.0;
const OCTAVES: [i32; 2] = [-2, 5];

fn x(ratio: f64) -> f64 {
    let [least, most] = OCTAVES.map(f64::from);
    LABELS + (ratio.log2().clamp(least, most) - least) * OCTAVE
}

fn main() {
    let files = fs::read_dir(toolschema_benches::records()).expect("run the other benchmarks first");
    let read = |file: fs::DirEntry| {
        (file.file_name().into_string().unwrap(), fs::read_to_string(file.path()).unwrap().parse().unwrap())
    };
    let mut rows: Vec<(String, f64)> = files.map(|file| read(file.unwrap())).collect();
    rows.sort_by(|a, b| b.1.total_cmp(&a.1));

    let (width, height) = (x(f64::MAX) + 60.0, TOP + ROW * rows.len() as f64 + 10.0);
    let mut svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{height}' font-family='sans-serif' font-size='11'>\n\
         <rect width='100%' height='100%' fill='white'/>\n\
         <text x='10' y='18' font-size='13'>How many times better toolschema is than the best peer on each workload. Orange is a loss.</text>\n"
    );
    for octave in OCTAVES[0]..=OCTAVES[1] {
        let (ratio, colour) = (2f64.powi(octave), if octave == 0 { "black" } else { "#ddd" });
        let at = x(ratio);
        writeln!(svg, "<path d='M{at} 40V{height}' stroke='{colour}'/><text x='{at}' y='36' text-anchor='middle'>{ratio}x</text>").unwrap();
    }
    for (row, (workload, ratio)) in rows.iter().enumerate() {
        let (y, colour) = (TOP + ROW * (row as f64 + 0.5), if *ratio < 1.0 { "#d95f02" } else { "#1b6ca8" });
        let (label, tie, end) = (workload.replace('&', "&amp;").replace('<', "&lt;"), x(1.0), x(*ratio));
        writeln!(
            svg,
            "<text x='{}' y='{y}' dy='4' text-anchor='end'>{label}</text>\
             <path d='M{tie} {y}H{end:.1}' stroke='{colour}' stroke-width='10'/><text x='{:.1}' y='{y}' dy='4'>{ratio:.2}</text>",
            LABELS - 8.0,
            end.max(tie) + 4.0,
        )
        .unwrap();
    }
    fs::write(concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/performance.svg"), svg + "</svg>\n").unwrap();
}
