# Qt views and controls that know nothing of SAR or CUDA.
find_package(QCustomPlotQt6 REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
add_library(burstlens_widgets STATIC ${sources})
target_include_directories(burstlens_widgets PUBLIC "${PROJECT_SOURCE_DIR}")
target_link_libraries(burstlens_widgets PUBLIC Qt6::Widgets PRIVATE QCustomPlotQt6::QCustomPlotQt6 Qt6::PrintSupport)

# Runs moc, and precompiles the Qt headers that nearly every file needs. Qt code is never hot, and builds faster at -O1.
function(use_qt_headers target)
  set_target_properties(${target} PROPERTIES AUTOMOC ON)
  target_precompile_headers(${target} PRIVATE <QApplication> <QBoxLayout> <QLabel> <QPainter> <QWidget>)
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
endfunction()
use_qt_headers(burstlens_widgets)
