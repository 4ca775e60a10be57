#include "app/engine/mosaic.h"

#include "app/engine/context.h"
#include "app/engine/key.h"
#include "app/engine/stage.h"
#include "app/engine/text.h"

namespace burstlens {
namespace {

/// The part of the piece's raster that lies under a region of the mosaic.
Region under(const MosaicPiece& piece, Region region) {
    return region.intersected(piece.place()).moved(piece.region.line - piece.line, piece.region.sample - piece.sample);
}

Tile readPiece(const MosaicPiece& piece, Region region, Context& context) {
    return piece.raster->read(under(piece, region), context)
        .moved(piece.line - piece.region.line, piece.sample - piece.region.sample);
}

class Mosaic : public Raster {
public:
    Mosaic(Size size, std::vector<MosaicPiece> pieces)
        : Raster(size, pieces.at(0).raster->type(), makeKey("mosaic", size, pieces)), pieces_(std::move(pieces)) {}

    Tile read(Region region, Context& context) const override {
        for (const MosaicPiece& piece : pieces_) {
            if (piece.place().contains(region)) return readPiece(piece, region, context);
        }
        Tile tile = context.cache().allocate(region, type(), context.stream());
        fillWithNoData(tile.view, context.stream());
        for (const MosaicPiece& piece : pieces_) {
            if (!under(piece, region).empty())
                copyPixels(readPiece(piece, region, context).view, tile.view, context.stream());
        }
        return tile;
    }

    void prefetch(Region region, Context& context) const override {
        for (const MosaicPiece& piece : pieces_) {
            if (const Region part = under(piece, region); !part.empty()) piece.raster->prefetch(part, context);
        }
    }

    void expect(Region region) const override {
        for (const MosaicPiece& piece : pieces_) {
            if (const Region part = under(piece, region); !part.empty()) piece.raster->expect(part);
        }
    }

    std::vector<int> seams() const override {
        std::vector<int> lines;
        for (const MosaicPiece& piece : pieces_) {
            lines.insert(lines.end(), {piece.line, piece.place().endLine()});
            for (const int inner : piece.raster->seams()) {
                if (piece.region.contains(inner, piece.region.sample))
                    lines.push_back(inner - piece.region.line + piece.line);
            }
        }
        return lines;
    }

    bool isBlank(Region region) const override {
        return std::all_of(pieces_.begin(), pieces_.end(), [&](const MosaicPiece& piece) {
            return under(piece, region).empty() || piece.raster->isBlank(under(piece, region));
        });
    }

    bool seeksCheaply() const override {
        return std::all_of(pieces_.begin(), pieces_.end(),
                           [](const MosaicPiece& piece) { return piece.raster->seeksCheaply(); });
    }

private:
    std::vector<MosaicPiece> pieces_;
};

}  // namespace

RasterPtr makeMosaic(Size size, std::vector<MosaicPiece> pieces) {
    const SampleType type = pieces.at(0).raster->type();
    for (MosaicPiece& piece : pieces) {
        const Region place = piece.place().intersected(Region::of(size));
        piece = {piece.raster, under(piece, place), place.line, place.sample};
    }
    std::erase_if(pieces, [](const MosaicPiece& piece) { return piece.region.empty(); });
    if (pieces.empty()) return blankRaster(size, type);

    const MosaicPiece& first = pieces[0];
    if (pieces.size() == 1 && first.region == first.raster->bounds() && first.place() == Region::of(size))
        return first.raster;
    const bool mixed = std::any_of(pieces.begin(), pieces.end(), [&](const MosaicPiece& piece) {
        return piece.raster->type() != first.raster->type();
    });
    for (MosaicPiece& piece : pieces) {
        if (mixed) piece.raster = asCFloat32(piece.raster);
    }
    return std::make_shared<Mosaic>(size, std::move(pieces));
}

RasterPtr crop(const RasterPtr& raster, Region region) { return makeMosaic(region.size(), {{raster, region}}); }

}  // namespace burstlens
