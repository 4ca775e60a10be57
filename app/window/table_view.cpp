#include "app/window/table_view.h"

#include <QHeaderView>

#include "app/window/qt_text.h"

namespace burstlens::window {

TableView::TableView(const QString& name) {
    setObjectName(name);
    setAccessibleName(name);
    setEditTriggers(QAbstractItemView::NoEditTriggers);
    setTabKeyNavigation(false);
    setAlternatingRowColors(true);
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 5);
}

void TableView::setTable(const inspections::Table& table) {
    table_ = table;
    setRowCount(static_cast<int>(table.rows.size()));
    setColumnCount(static_cast<int>(table.columns.size()));
    for (int row = 0; row < rowCount(); ++row) {
        setVerticalHeaderItem(row, new QTableWidgetItem(toQt(table.rows[row].title)));
        for (int column = 0; column < columnCount(); ++column) {
            if (row == 0) setHorizontalHeaderItem(column, new QTableWidgetItem(toQt(table.columns[column].title)));
            auto* cell = new QTableWidgetItem(toQt(table.cellText(row, column)));
            cell->setTextAlignment(Qt::AlignRight | Qt::AlignVCenter);
            setItem(row, column, cell);
        }
    }
    resizeColumnsToContents();
    for (int column = 0; column < columnCount(); ++column) setColumnWidth(column, columnWidth(column) + 8);
}

}  // namespace burstlens::window
