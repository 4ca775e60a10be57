#include "app/io/fetch/orbit_service.h"

#include <fmt/format.h>
#include <pugixml.hpp>

#include <regex>

#include "app/engine/file_error.h"
#include "app/io/fetch/download.h"
#include "app/io/files/user_cache.h"
#include "app/io/output/output_file.h"
#include "app/io/readers.h"
#include "app/io/sentinel1/orbit_files.h"
#include "app/model/acquisition.h"

namespace burstlens::io {
namespace {

constexpr const char* orbitMirrorVariable = "BURSTLENS_ORBITS_URL";

/// The bucket has a page for each thousand files.
constexpr int mostListingPages = 500;

/// The name of the file that gives the product its orbit, from a folder or from one file. Empty if there is none.
std::string coveringOrbit(const std::string& path, const Acquisition& product) {
    std::string name;
    for (const RadarChannel& channel : product.channels) {
        Swath swath = *channel.annotation;
        if (!useOrbitFiles(path, product.overpass->mission, swath)) return {};
        name = swath.orbitSource;
    }
    return name;
}

/// The span of time in the name of an orbit file. None for any other name.
std::optional<std::pair<Instant, Instant>> validityInName(const std::string& name) {
    static const std::regex form(
        R"(S1[A-Z]_OPER_AUX_(?:POE|RES)ORB_\w{4}_\d{8}T\d{6}_V(\d{8}T\d{6})_(\d{8}T\d{6})\.EOF)");
    std::smatch parts;
    if (!std::regex_match(name, parts, form)) return std::nullopt;
    const auto from = parseCompactInstant(parts.str(1));
    const auto to = parseCompactInstant(parts.str(2));
    return from && to ? std::optional(std::pair(*from, *to)) : std::nullopt;
}

std::string lastPartOf(const std::string& address) {
    const std::string path = address.substr(0, address.find('?'));
    return path.substr(path.rfind('/') + 1);
}

class OrbitFetch {
public:
    OrbitFetch(const Acquisition& product, std::string folder) : product_(product), folder_(std::move(folder)) {}

    /// False if the service has no orbit for that time.
    bool run() const {
        const std::string name =
            std::regex_replace(shortName(product_.path), std::regex(R"((\.SAFE)?(\.zip)?$)", std::regex::icase), "");
        const bool isProductName = std::regex_match(name, std::regex(R"(S1[A-Z]_\w{63})"));
        if (isProductName &&
            fetchFile(serviceAddress(orbitMirrorVariable, "https://s1-orbits.asf.alaska.edu") + "/scene/" + name))
            return true;

        // A product that has been renamed is looked for by its time.
        for (const char* kind : {"AUX_POEORB", "AUX_RESORB"}) {
            if (const std::string key = findInBucket(kind); !key.empty()) return fetchFile(bucket_ + '/' + key);
        }
        return false;
    }

private:
    bool fetchFile(const std::string& address) const {
        const auto keep = [this](const std::string& body, const std::string& source) {
            const std::string name = lastPartOf(source);
            if (!validityInName(name)) throw Error("what arrived does not have the name of an orbit file");
            OutputFile file(folder_ + '/' + name);
            file.write(body);
            if (coveringOrbit(file.temporaryPath(), product_).empty())
                throw Error(name + " does not cover the product");
            file.commit();
        };
        return download({.address = address,
                         .activity = "Fetching the orbit of " + dayText(product_.overpass->start),
                         .take = keep});
    }

    bool covers(const std::string& key) const {
        using namespace std::chrono_literals;
        const auto validity = validityInName(lastPartOf(key));
        const Instant start = product_.overpass->start;
        return validity && validity->first <= start - 60s && validity->second >= start + 60s;
    }

    /// The newest key that covers the product. Keys are in the order in which their files were made.
    std::string findInBucket(const std::string& kind) const {
        std::string newest;
        std::string last;
        bool hasMore = true;
        const auto readPage = [&](const std::string& body, const std::string&) {
            pugi::xml_document page;
            if (!page.load_string(body.c_str()) || !page.child("ListBucketResult"))
                throw Error("what arrived is no list of files");
            for (const pugi::xml_node entry : page.document_element().children("Contents")) {
                last = entry.child_value("Key");
                if (covers(last)) newest = kind + '/' + lastPartOf(last);
            }
            hasMore = page.document_element().child("IsTruncated").text().as_bool();
        };
        for (int page = 0; hasMore && page < mostListingPages; ++page) {
            const std::string address =
                fmt::format("{}/?prefix={}/{}{}", bucket_, kind, percentEncoded(product_.overpass->mission),
                            last.empty() ? "" : "&marker=" + percentEncoded(last));
            if (!download({.address = address, .activity = "Looking for an orbit", .take = readPage})) break;
        }
        return newest;
    }

    const Acquisition& product_;
    std::string folder_;
    std::string bucket_ = serviceAddress(orbitMirrorVariable, "https://s1-orbits.s3.amazonaws.com");
};

/// A precise orbit follows about 20 days after a restituted one, so it is asked for again once a day.
bool mayHaveBetter(const std::filesystem::path& cached) {
    std::error_code ignored;
    const auto age = std::filesystem::file_time_type::clock::now() - std::filesystem::last_write_time(cached, ignored);
    return cached.filename().string().find("RESORB") != std::string::npos && age > std::chrono::hours(24);
}

}  // namespace

std::string fetchOrbit(const Acquisition& product, Fetching fetching) {
    std::string folder = cacheFolder("orbits");
    const std::string cached = coveringOrbit(folder, product);
    if (!cached.empty() && (fetching == Fetching::Refused || !mayHaveBetter(folder + '/' + cached))) return folder;
    if (fetching == Fetching::Refused)
        throw NotFetched("the orbit of " + dayText(product.overpass->start) + " is not in the cache");
    if (!OrbitFetch(product, folder).run() && cached.empty())
        throw FileError(product.path, "the orbit service has neither a precise nor a restituted orbit for " +
                                          instantText(product.overpass->start).substr(0, 19));
    return folder;
}

}  // namespace burstlens::io
