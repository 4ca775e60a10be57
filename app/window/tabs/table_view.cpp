#include "app/window/tabs/table_view.h"

#include <QAbstractItemView>
#include <QFrame>
#include <QHeaderView>
#include <QObject>
#include <QRegularExpression>
#include <QTableWidgetItem>
#include <algorithm>
#include <optional>

#include "app/window/qt_text.h"
#include "widgets/look/numbers.h"
#include "widgets/look/theme.h"

namespace burstlens::window {
namespace {

constexpr int usualColumnWidth = 88;

QString cellTextOf(const std::optional<double>& value, const inspections::Table::Column& column) {
    if (!value) return QObject::tr("None");
    if (column.decimals == inspections::significantDigits) return numberText(*value);
    return column.isSigned ? signedDecimalText(*value, column.decimals) : decimalText(*value, column.decimals);
}

}  // namespace

TableView::TableView(const QString& name, const QString& title, std::vector<std::string> leading)
    : leading_(std::move(leading)) {
    setObjectName(name);
    setAccessibleName(title);
    setEditTriggers(QAbstractItemView::NoEditTriggers);
    setSelectionBehavior(QAbstractItemView::SelectRows);
    setSelectionMode(QAbstractItemView::SingleSelection);
    setTabKeyNavigation(false);
    setShowGrid(false);
    setWordWrap(false);
    setFrameShape(QFrame::NoFrame);
    verticalHeader()->hide();
    verticalHeader()->setMinimumSectionSize(1);
    horizontalHeader()->setHighlightSections(false);
    horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
}

void TableView::setTable(const inspections::Table& table) {
    table_ = table;
    setRowCount(static_cast<int>(table.rows.size()));
    setColumnCount(table.rows.empty() ? 0 : 1 + static_cast<int>(table.columns.size()));
    for (int column = 0; column < columnCount(); ++column) {
        const auto makeCell = [column](const QString& text) {
            auto* cell = new QTableWidgetItem(text);
            cell->setTextAlignment(Qt::AlignVCenter | (column == 0 ? Qt::AlignLeft : Qt::AlignRight));
            return cell;
        };
        setHorizontalHeaderItem(column,
                                makeCell(toQt(column == 0 ? table.heading.title : table.columns[column - 1].title)));

        for (int row = 0; row < rowCount(); ++row) {
            const inspections::Table::Row& values = table.rows[row];
            setItem(
                row, column,
                makeCell(column == 0 ? toQt(values.title).replace(QRegularExpression("^([^-]*)-([^-]*)$"), "\\1–\\2")
                                     : cellTextOf(values.values[column - 1], table.columns[column - 1])));
        }
    }
    chooseColumns();
}

void TableView::resizeEvent(QResizeEvent* event) {
    chooseColumns();
    QTableWidget::resizeEvent(event);
}

void TableView::chooseColumns() {
    const double scale = parentWidget() != nullptr ? scaleOf(parentWidget()->font()) : 1;
    setFont(textFont(12 * scale));
    verticalHeader()->setDefaultSectionSize(qRound(22 * scale));
    horizontalHeader()->setFixedHeight(qRound(22 * scale));
    // The columns share the width equally, so each needs that of the longest title.
    double needed = usualColumnWidth * scale;
    for (const inspections::Table::Column& column : table_.columns)
        needed = std::max(needed, fontMetrics().horizontalAdvance(toQt(column.title)) + 6 * scale);
    const bool allFit = columnCount() * needed <= width();
    for (int column = 1; column < columnCount(); ++column)
        setColumnHidden(column, !allFit && std::ranges::count(leading_, table_.columns[column - 1].key) == 0);
}

}  // namespace burstlens::window
