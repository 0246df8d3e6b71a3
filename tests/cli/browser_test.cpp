#include <fmt/format.h>

#include "tests/support/testing.h"

namespace mitsuite {
namespace {

// The report has no script of its own, so a page that frames it takes the measurements.
constexpr const char* probe_page =
    R"html(<body><iframe src=report.html width=WIDTH height=800 onload="
  const page = this.contentDocument, view = this.contentWindow;
  const chart = page.querySelector('.first-screen svg').getBoundingClientRect();
  const testsAreOpen = page.querySelector('.test').closest('.section').open;
  page.querySelectorAll('.section').forEach(section => section.open = true);
  const isCutOff = text => {
    const box = text.getBoundingClientRect(), frame = text.ownerSVGElement.getBoundingClientRect();
    return box.left < frame.left || box.right > frame.right || box.bottom > frame.bottom;
  };
  const drawn = page.querySelectorAll('.first-screen text, .test:first-child text');
  document.body.textContent = 'MEASURED' + JSON.stringify({
    overflow: page.documentElement.scrollWidth - page.documentElement.clientWidth,
    loaded: view.performance.getEntriesByType('resource').length,
    foreign: page.querySelectorAll('script, img').length,
    chartEnd: chart.bottom, chartWidth: chart.width, testsAreOpen,
    cutOff: [...drawn].filter(isCutOff).length,
    cells: page.querySelectorAll('.heat td').length,
    paper: view.getComputedStyle(page.body).backgroundColor}) + 'END'"></iframe>)html";

class Browser : public Program {
 protected:
  Browser() {
    std::string rows = "machine,configuration,test,value,unit,round\n";
    for (int i = 0; i < 7 * 200 * 3; ++i) {
      const auto lead = fmt::format(
          "<img src=x>machine-{},SIDE,A rather long test name with-one-unbroken-part-{},", i % 7,
          i / 7 % 200);
      rows += replace_all(lead, "SIDE", "off") + fmt::format("100,tps,{}\n", i / 1400);
      rows +=
          replace_all(lead, "SIDE", "default") + fmt::format("{},tps,{}\n", 80 + i % 3, i / 1400);
    }
    EXPECT_EQ(mitsuite({"compare", folder.write("big.csv", rows), "-o", "report.html"}).exit_status,
              0);
  }

  Json measure(int width, const Words& flags = {}) {
    Command browser{{"chromium", "--headless", "--disable-gpu", "--disable-quic", "--no-first-run",
                     "--disable-sync", "--disable-background-networking",
                     "--disable-component-update", "--allow-file-access-from-files",
                     "--user-data-dir=" + (folder / "browser").string(), "--dump-dom"},
                    {{"HOME", folder.path()}}};
    if (::geteuid() == 0) browser.argv.emplace_back("--no-sandbox");
    browser.argv.insert(browser.argv.end(), flags.begin(), flags.end());
    browser.argv.push_back(
        "file://" +
        folder.write("probe.html", replace_all(probe_page, "WIDTH", std::to_string(width))));
    return Json::parse(
        before(after(run_program(browser, 240).out, "MEASURED").value_or(""), "END"));
  }
};

TEST_F(Browser, TwoHundredTestsFitAPhoneAndADarkDesktop) {
  const Json phone = measure(360);
  const Json desktop = measure(1280, {"--blink-settings=preferredColorScheme=0"});
  for (const auto& page : {phone, desktop}) {
    EXPECT_EQ(page["overflow"], 0);
    EXPECT_EQ(page["loaded"], 0);
    EXPECT_EQ(page["foreign"], 0);
    EXPECT_EQ(page["testsAreOpen"], true);
    EXPECT_EQ(page["cells"], 7 * 201);
    EXPECT_EQ(page["cutOff"], 0);
    EXPECT_GT(page["chartWidth"], 500) << "a narrower chart is too small to read";
  }
  EXPECT_LT(desktop["chartEnd"], 800) << "the chart needs no scrolling";
  EXPECT_NE(phone["paper"], desktop["paper"]);
}

}  // namespace
}  // namespace mitsuite
