#include "app/io/gdal/gdal_setup.h"

#include <cpl_http.h>
#include <gdal_priv.h>
#include <ogr_srs_api.h>

#include <set>

#include "app/io/gdal/gdal_messages.h"

namespace burstlens::io {
namespace {

void refuse() {
    CPLError(CE_Failure, CPLE_AppDefined, "it refers to a server, and the network is off without --allow-network");
    errno = EACCES;
}

/// Their handlers keep pointers into these.
const std::set<std::string>& remoteFileSystems() {
    static const std::set<std::string> remote = [] {
        std::set<std::string> all{"/vsicurl?"};
        const CPLStringList prefixes(VSIGetFileSystemsPrefixes());
        for (int index = 0; index < prefixes.size(); ++index) all.insert(prefixes[index]);
        for (const char* local : {"mem", "zip", "gzip", "tar", "7z", "rar", "subfile", "sparse", "crypt"})
            all.erase(std::string("/vsi") + local + '/');
        return all;
    }();
    return remote;
}

/// Every driver is asked in turn whether it can open a name, until one fails with an error. This one comes first, and
/// stops addresses that a library with a client of its own would follow, as netCDF does.
void registerGuard() {
    auto* guard = new GDALDriver;
    guard->SetDescription("NoNetwork");
    for (const char* kind : {GDAL_DCAP_RASTER, GDAL_DCAP_VECTOR, GDAL_DCAP_MULTIDIM_RASTER})
        guard->SetMetadataItem(kind, "YES");
    guard->pfnOpen = [](GDALOpenInfo* file) -> GDALDataset* {
        for (const char* scheme : {"http://", "https://", "ftp://", "s3://", "dap4://", "dods://"}) {
            if (CPLString(file->pszFilename).ifind(scheme) != std::string::npos) refuse();
        }
        for (const std::string& prefix : remoteFileSystems()) {
            if (std::string_view(file->pszFilename).find(prefix) != std::string_view::npos) refuse();
        }
        return nullptr;
    };
    GetGDALDriverManager()->RegisterDriver(guard);
}

/// Web services and databases. Most drivers for vectors alone go too, since some connect or start programs.
void dropRemoteDrivers() {
    const std::set<std::string> remote{"DAAS",     "EEDAI",         "GeoRaster", "HTTP",   "JPIPKAK", "NGW", "OGCAPI",
                                       "PLMOSAIC", "PostGISRaster", "PLSCENES",  "TileDB", "WCS",     "WMS", "WMTS"};
    const std::set<std::string> localVectors{"ESRI Shapefile", "GeoJSON", "KML", "LIBKML", "Memory"};
    GDALDriverManager& drivers = *GetGDALDriverManager();
    for (int index = drivers.GetDriverCount() - 1; index >= 0; --index) {
        GDALDriver* driver = drivers.GetDriver(index);
        const std::string name = driver->GetDescription();
        if (!remote.contains(name) &&
            (driver->GetMetadataItem(GDAL_DCAP_RASTER) != nullptr || localVectors.contains(name)))
            continue;
        drivers.DeregisterDriver(driver);
        delete driver;
    }
}

void closeNetwork() {
    VSIFilesystemPluginCallbacksStruct* closed = VSIAllocFilesystemPluginCallbacksStruct();
    closed->stat = [](void*, const char*, VSIStatBufL*, int) { return -1; };
    closed->open = [](void*, const char*, const char*) -> void* {
        refuse();
        return nullptr;
    };
    for (const std::string& prefix : remoteFileSystems()) VSIInstallPluginHandler(prefix.c_str(), closed);
    VSIFreeFilesystemPluginCallbacksStruct(closed);
    CPLHTTPSetFetchCallback(
        [](const char*, CSLConstList, GDALProgressFunc, void*, CPLHTTPFetchWriteFunc, void*, void*) {
            refuse();
            auto* result = static_cast<CPLHTTPResult*>(CPLCalloc(1, sizeof(CPLHTTPResult)));
            result->nStatus = 1;
            return result;
        },
        nullptr);
    OSRSetPROJEnableNetwork(FALSE);
    dropRemoteDrivers();
}

}  // namespace

void startGdal(NetworkAccess network) {
    reportOnlyFatalGdalErrors();
    if (CPLGetConfigOption("GDAL_VRT_ENABLE_PYTHON", nullptr) == nullptr)
        CPLSetConfigOption("GDAL_VRT_ENABLE_PYTHON", "NO");
    if (network == NetworkAccess::Refused) registerGuard();
    GDALAllRegister();
    if (network == NetworkAccess::Refused) closeNetwork();
}

}  // namespace burstlens::io
