#pragma once

#include <QTableWidget>

#include "app/inspections/result.h"

namespace burstlens {

/// A result's table, to read.
class TableView : public QTableWidget {
public:
    explicit TableView(const QString& name);

    void setTable(const Table& table);
    const Table& table() const { return table_; }

private:
    Table table_;
};

}  // namespace burstlens
