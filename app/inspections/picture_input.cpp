#include "app/inspections/picture_input.h"

#include "app/engine/context.h"
#include "app/engine/file_error.h"
#include "app/io/files/file_stamp.h"
#include "app/io/readers.h"

namespace burstlens::inspections {

Picture openPictureInput(const std::string& path, const std::string& whyNot, Context& context) {
    return *context.remember(makeKey("picture input", io::FileStamp(path)), [&] {
        const Product product = io::openProduct(path);
        const Image* image = std::get_if<Image>(&product.content);
        if (image == nullptr || image->bands[0].field.isComplex() || product.needsChoice) throw FileError(path, whyNot);
        return image->whole.value_or(image->bands[0].picture());
    });
}

}  // namespace burstlens::inspections
