#pragma once

#include <QResizeEvent>
#include <QString>
#include <QTableWidget>
#include <string>
#include <vector>

#include "app/inspections/result.h"

namespace burstlens::window {

/// A result's table, to read.
class TableView : public QTableWidget {
public:
    /// Where not all columns fit, it shows those with the keys of `leading`.
    TableView(const QString& name, const QString& title, std::vector<std::string> leading);

    void setTable(const inspections::Table& table);
    const inspections::Table& table() const { return table_; }

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void chooseColumns();

    inspections::Table table_;
    std::vector<std::string> leading_;
};

}  // namespace burstlens::window
