//! The ladder as a bar chart.

use super::LadderReport;

/// In pixels: a row's height, the first row's top, and each panel's left side and longest bar.
const ROW: usize = 28;
const TOP: usize = 64;
const PANELS: [f64; 2] = [150.0, 580.0];
const LONGEST_BAR: f64 = 300.0;
const RELIABLE: &str = "#0072c8";
const PERFECT: &str = "#f0b050";

impl LadderReport {
    /// A chart of the gaps and rises, as an SVG file's text.
    pub fn chart(&self) -> String {
        let height = TOP + ROW * self.rungs.len() + 12;
        let mut svg = format!(
            "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 1010 {height}' \
             font-family='sans-serif' font-size='14' fill='#21252e'>\n\
             <rect width='1010' height='{height}' fill='#fff'/>\n\
             <rect x='150' y='12' width='14' height='14' fill='{RELIABLE}'/>\
             <text x='170' y='24'>with presses 100 ms off</text>\
             <rect x='360' y='12' width='14' height='14' fill='{PERFECT}'/>\
             <text x='380' y='24'>frame-perfect</text>\n"
        );
        for (panel, title) in ["Gap, m", "Rise, m"].into_iter().enumerate() {
            let limits = self.rungs.iter().map(|it| match panel {
                0 => (it, it.reliable_gap, it.gap),
                _ => (it, it.reliable_rise, it.rise),
            });
            let scale = LONGEST_BAR / limits.clone().map(|it| it.2).fold(1.0, f64::max);
            let x = PANELS[panel];
            svg += &format!("<text x='{x}' y='{}' font-weight='bold'>{title}</text>\n", TOP - 10);
            for (row, (rung, reliable, perfect)) in limits.enumerate() {
                let (y, line) = (TOP + ROW * row, TOP + ROW * row + 15);
                if panel == 0 {
                    let name = rung.combo.replace('&', "&amp;").replace('<', "&lt;");
                    svg += &format!("<text x='140' y='{line}' text-anchor='end'>{name}</text>");
                }
                for (metres, colour) in [(perfect, PERFECT), (reliable, RELIABLE)] {
                    let width = metres * scale;
                    svg += &format!(
                        "<rect x='{x}' y='{y}' width='{width:.1}' height='20' fill='{colour}'/>"
                    );
                }
                let (end, more) = (x + perfect * scale + 6.0, if rung.capped { "+" } else { "" });
                svg += &format!(
                    "<text x='{end:.1}' y='{line}'>{reliable:.2} / {perfect:.2}{more}</text>\n"
                );
            }
        }
        svg + "</svg>\n"
    }
}
