// Latency against throughput, as SVG with no background, in colours that read on light and dark pages.
#include "service/cli/load/report.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "batch/support/number.hpp"

namespace pairlane::service {
namespace {

constexpr double kLeft = 56, kRight = 616, kTop = 44, kBottom = 312;
constexpr const char* kInk = "#768390";
constexpr std::array<const char*, kPercentiles.size()> kColours = {"#2f81f7", "#d1651b", "#a371f7"};

std::string attribute(const std::string& name, const std::string& value) {
  return ' ' + name + "=\"" + value + '"';
}
std::string attribute(const std::string& name, double value) { return attribute(name, fixed(value, 1)); }
std::string point(double x, double y) { return fixed(x, 1) + ',' + fixed(y, 1) + ' '; }

std::string label(double x, double y, const std::string& words, const char* anchor,
                  const char* colour = kInk) {
  return "<text" + attribute("x", x) + attribute("y", y) + attribute("text-anchor", anchor) +
         attribute("fill", colour) + '>' + words + "</text>\n";
}

std::string line(const std::string& points, const char* colour, double width) {
  return "<polyline" + attribute("points", points) + attribute("fill", "none") + attribute("stroke", colour) +
         attribute("stroke-width", width) + "/>\n";
}

// Throughput is linear from 0, in round steps. Latency is logarithmic, in whole decades.
class Axes {
 public:
  explicit Axes(const std::vector<const LoadRow*>& rows) {
    double most_jobs = 6;
    for (const LoadRow* row : rows) {
      most_jobs = std::max(most_jobs, row->jobs_a_second());
      lowest_ = std::min(lowest_, decade(std::floor, row->milliseconds(kPercentiles.front()).value()));
      highest_ = std::max(highest_, decade(std::ceil, row->milliseconds(kPercentiles.back()).value()));
    }
    const double unit = std::pow(10, decade(std::floor, most_jobs / 6));
    for (const double multiple : {10, 5, 2, 1}) {
      if (6 * multiple * unit >= most_jobs) step_ = multiple * unit;
    }
    steps_ = static_cast<int>(std::ceil(most_jobs / step_));
  }

  [[nodiscard]] double x(double jobs) const { return kLeft + (kRight - kLeft) * jobs / (step_ * steps_); }
  [[nodiscard]] double y(double milliseconds) const {
    return kBottom - (kBottom - kTop) * (std::log10(milliseconds) - lowest_) / (highest_ - lowest_);
  }

  [[nodiscard]] std::string draw() const {
    std::string svg = label((kLeft + kRight) / 2, kBottom + 38, "jobs answered a second", "middle");
    for (int power = lowest_; power <= highest_; ++power) {
      const double level = std::pow(10, power);
      svg += line(point(kLeft, y(level)) + point(kRight, y(level)), kInk, 0.3);
      svg += label(kLeft - 6, y(level) + 4, fixed(level, std::max(0, -power)), "end");
    }
    for (int k = 0; k <= steps_; ++k) svg += label(x(k * step_), kBottom + 18, fixed(k * step_, 0), "middle");
    return svg;
  }

 private:
  static int decade(double (*round)(double), double value) {
    return static_cast<int>(round(std::log10(value)));
  }

  int lowest_ = 0;
  int highest_ = 1;
  double step_ = 1;
  int steps_ = 1;
};

}  // namespace

std::string plot_load(std::span<const LoadRow> rows) {
  std::vector<const LoadRow*> drawn;
  for (const LoadRow& row : rows) {
    if (row.step.rate && !row.tally.latencies.empty()) drawn.push_back(&row);
  }
  std::ranges::stable_sort(drawn, {}, [](const LoadRow* row) { return row->step.rate; });
  const Axes axes(drawn);

  std::string svg = R"(<svg xmlns="http://www.w3.org/2000/svg" width="640" height="360" viewBox="0 0 640 360"
     role="img" font-family="Helvetica, Arial, sans-serif" font-size="12">
<title>Latency against throughput</title>
)";
  svg += label(kLeft, 24, "Latency in ms. " + describe(rows.front().shape), "start") + axes.draw();
  for (std::size_t k = 0; k < kPercentiles.size(); ++k) {
    svg += label(kLeft + 12, kTop + 50 - 16 * static_cast<double>(k), kPercentiles[k].name, "start",
                 kColours[k]);
    std::string points;
    for (const LoadRow* row : drawn) {
      const double x = axes.x(row->jobs_a_second());
      const double y = axes.y(row->milliseconds(kPercentiles[k]).value());
      points += point(x, y);
      svg += "<circle" + attribute("cx", x) + attribute("cy", y) + attribute("r", 3) +
             attribute("fill", kColours[k]) + "/>\n";
    }
    svg += line(points, kColours[k], 2);
  }
  return svg + "</svg>\n";
}

}  // namespace pairlane::service
