#include "app/io/output/kmz_file.h"

#include <archive.h>
#include <archive_entry.h>
#include <pugixml.hpp>

#include <array>
#include <cmath>
#include <memory>
#include <sstream>

#include "app/engine/file_error.h"
#include "app/engine/text.h"
#include "app/io/output/output_file.h"

namespace burstlens::io {
namespace {

/// KML shows a description as HTML.
std::string asHtml(const std::string& text) {
    std::ostringstream html;
    pugi::xml_document document;
    document.append_child(pugi::node_pcdata).set_value(text.c_str());
    document.print(html, "", pugi::format_raw);
    return html.str();
}

std::string kmlOf(const GroundOverlay& overlay) {
    pugi::xml_document kml;
    pugi::xml_node root = kml.append_child("kml");
    root.append_attribute("xmlns") = "http://www.opengis.net/kml/2.2";
    pugi::xml_node document = root.append_child("Document");
    document.append_child("name").text() = overlay.title.c_str();
    document.append_child("description").text() = asHtml(overlay.description).c_str();

    pugi::xml_node ground = document.append_child("GroundOverlay");
    ground.append_child("name").text() = overlay.title.c_str();
    ground.append_child("Icon").append_child("href").text() = "map.png";
    const std::array<double, 6>& transform = overlay.sheet.grid.map()->transform;
    const double west = std::remainder(transform[0], 360.0);
    pugi::xml_node box = ground.append_child("LatLonBox");
    box.append_child("north").text() = transform[3];
    box.append_child("south").text() = std::max(-90.0, transform[3] + transform[5] * overlay.sheet.size.lines);
    box.append_child("east").text() = west + transform[1] * overlay.sheet.size.samples;
    box.append_child("west").text() = west;

    if (!overlay.legend.empty()) {
        pugi::xml_node legend = document.append_child("ScreenOverlay");
        legend.append_child("name").text() = "Colours";
        legend.append_child("Icon").append_child("href").text() = "legend.png";
        for (const char* name : {"overlayXY", "screenXY"}) {
            pugi::xml_node corner = legend.append_child(name);
            corner.append_attribute("x") = 0.01;
            corner.append_attribute("y") = 0.06;
            corner.append_attribute("xunits") = "fraction";
            corner.append_attribute("yunits") = "fraction";
        }
    }
    std::ostringstream text;
    kml.save(text, " ");
    return text.str();
}

}  // namespace

void writeKmz(const OutputFile& file, const GroundOverlay& overlay) {
    const std::unique_ptr<archive, decltype(&archive_write_free)> zip(archive_write_new(), archive_write_free);
    const auto check = [&](bool succeeded) {
        if (!succeeded)
            throw FileError(file.path(), "cannot be written: " +
                                             lowerCase(std::generic_category().message(archive_errno(zip.get()))));
    };
    check(archive_write_set_format_zip(zip.get()) == ARCHIVE_OK &&
          archive_write_open_filename(zip.get(), file.temporaryPath().c_str()) == ARCHIVE_OK);

    const auto add = [&](const char* name, const std::string& bytes) {
        const std::unique_ptr<archive_entry, decltype(&archive_entry_free)> entry(archive_entry_new(),
                                                                                  archive_entry_free);
        archive_entry_set_pathname(entry.get(), name);
        archive_entry_set_mode(entry.get(), AE_IFREG | 0644);
        archive_entry_set_size(entry.get(), std::ssize(bytes));
        check(archive_write_header(zip.get(), entry.get()) == ARCHIVE_OK &&
              archive_write_data(zip.get(), bytes.data(), bytes.size()) == std::ssize(bytes));
    };
    add("doc.kml", kmlOf(overlay));
    add("map.png", overlay.png);
    if (!overlay.legend.empty()) add("legend.png", overlay.legend);
    check(archive_write_close(zip.get()) == ARCHIVE_OK);
}

}  // namespace burstlens::io
