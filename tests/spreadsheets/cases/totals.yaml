firms called Total are data, even last:
  file: |
    Transportadora;Fretes
    Total Express;1500,20
    Rápido Sul;980,00
    Total Cargas;310,75
  rows: [[transportadora, fretes], [Total Express, 1500.2], [Rápido Sul, 980], [Total Cargas, 310.75]]

Total as the value of a record:
  file: |
    Cliente;Data;Perda;Valor
    Ana;13/01/2024;Parcial;100
    Bia;14/01/2024;Total;900
    Caio;15/01/2024;Parcial;200
  rows: [[cliente, data, perda, valor], [Ana, "2024-01-13", Parcial, 100], [Bia, "2024-01-14", Total, 900], [Caio, "2024-01-15", Parcial, 200]]

Total as a value, or as the sum:
  file: |
    Sinistro;Data;Perda;Valor
    1;13/01/2024;Parcial;100
    2;14/01/2024;Parcial;200
    3;15/01/2024;Total;300
  refused: ['"Total" (line 4)', --keep-row 4]

a pivot table's subtotals:
  file: |
    Loja;Produto;Vendas
    Centro;Café;10
    Centro;Chá;5
    Centro Total;;15
    Praia;Café;7
    Praia Total;;7
    Total Geral;;22
  rows: [[loja, produto, vendas], [Centro, Café, 10], [Centro, Chá, 5], [Praia, Café, 7]]
  says: ["lines 4, 6-7 (total or subtotal)"]

a total with no label:
  file: |
    Setor;Horas;Custo
    Corte;12;340,10
    Solda;30;910,55
    ;42;1.250,65
  rows: [[setor, horas, custo], [Corte, 12, 340.1], [Solda, 30, 910.55]]

a total in the column of codes:
  file: |
    Código;Nome;Salário
    1;Ana;3.000,00
    2;Bia;2.500,00
    TOTAL;;5.500,00
    Média;;2.750,00
  rows: [[codigo, nome, salario], [1, Ana, 3000], [2, Bia, 2500]]

a total above each group:
  file: |
    Cidade;Sexo;Pessoas
    Açu;Total;5310
    Açu;Homens;2598
    Açu;Mulheres;2712
    Ipu;Total;4127
    Ipu;Homens;2001
    Ipu;Mulheres;2126
  rows: [[cidade, sexo, pessoas], [Açu, Homens, 2598], [Açu, Mulheres, 2712], [Ipu, Homens, 2001], [Ipu, Mulheres, 2126]]

the country and its regions above the states, rounded, beside a rate:
  file: |
    Local;Área;Taxa (%)
    Brasil;1.523,5;4,1
    Região Sul;912,4;3,9
    Paraná;500,1;3,5
    Santa Catarina;412,2;4,4
    Região Norte;611,1;4,5
    Acre;200,8;5,0
    Pará;410,3;4,2
  rows:
    - [local, area, taxa_pct, regiao]
    - [Paraná, 500.1, 3.5, Região Sul]
    - [Santa Catarina, 412.2, 4.4, Região Sul]
    - [Acre, 200.8, 5, Região Norte]
    - [Pará, 410.3, 4.2, Região Norte]

each level of place listed in turn:
  file: |
    Local;Empresas
    Brasil;15235
    Sul;9124
    Norte;6111
    Acre;2008
    Paraná;5002
    Pará;4103
    Santa Catarina;4122
  rows: [[local, empresas], [Acre, 2008], [Paraná, 5002], [Pará, 4103], [Santa Catarina, 4122]]

a chart of accounts:
  file: |
    Conta;Descrição;Saldo
    1;Ativo;18.432,17
    1.1;Circulante;6.120,42
    1.1.1;Caixa;1.020,11
    1.1.2;Bancos;5.100,31
    1.2;Imobilizado;12.311,75
    1.2.1;Veículos;12.311,75
  rows:
    - [conta, descricao, saldo, grupo]
    - [1.1.1, Caixa, 1020.11, Circulante]
    - [1.1.2, Bancos, 5100.31, Circulante]
    - [1.2.1, Veículos, 12311.75, Imobilizado]

salaries that add up by design:
  file: &salaries |
    Nome;Salário;FGTS
    Ana;4236,00;338,88
    Bia;1412,00;112,96
    Caio;2824,00;225,92
    Davi;8472,00;677,76
  refused: ['"Ana" (lines 2, 5)', "--keep-row 2,5"]

a doubtful row that the user keeps:
  file: *salaries
  options: --keep-row 2,5
  rows: [[nome, salario, fgts], [Ana, 4236, 338.88], [Bia, 1412, 112.96], [Caio, 2824, 225.92], [Davi, 8472, 677.76]]

a total that does not match:
  file: |
    Loja;Vendas
    Centro;100
    Praia;250
    Total;400
  rows: [[loja, vendas], [Centro, 100], [Praia, 250]]
  warns: [line 4 is not the sum, --keep-row 4]

totals kept on request:
  file: |
    Loja;Vendas
    Centro;100
    Praia;250
    Total;350
  options: --keep-totals
  rows: [[loja, vendas], [Centro, 100], [Praia, 250], [Total, 350]]

a count under a list of names:
  file: |
    Nome;Cidade
    Ana;Natal
    Bia;Recife
    Total de registros: 2
  rows: [[nome, cidade], [Ana, Natal], [Bia, Recife]]

a priority called Média:
  file: |
    Prioridade;Chamados
    Baixa;12
    Alta;30
    Média;21
  rows: [[prioridade, chamados], [Baixa, 12], [Alta, 30], [Média, 21]]

subtotals with ordinary names and round figures:
  file: &round |
    Item;Valor
    Bebidas;300
    Café;100
    Chá;200
    Limpeza;500
    Sabão;400
    Rodo;100
  refused: ['"Bebidas" (lines 2, 5)', "--skip-row 2,5", "--keep-row 2,5"]

doubtful rows that the user skips:
  file: *round
  options: --skip-row 2,5
  rows: [[item, valor], [Café, 100], [Chá, 200], [Sabão, 400], [Rodo, 100]]
  says: ["lines 2, 5 (by --skip-row)"]

a line to skip that is not there:
  file: *round
  options: --skip-row 2,5,80
  refused: [line 80]

subtotals that the grand total gives away:
  file: |
    Item;Valor
    Café;100
    Chá;200
    Bebidas;300
    Sabão;400
    Rodo;100
    Limpeza;500
    Total;800
  rows: [[item, valor, grupo], [Café, 100, Bebidas], [Chá, 200, Bebidas], [Sabão, 400, Limpeza], [Rodo, 100, Limpeza]]

subtotals under their rows, too exact for chance:
  file: |
    Item;Valor
    Café;101,50
    Chá;212,25
    Bebidas;313,75
    Sabão;40,10
    Rodo;18,00
    Limpeza;58,10
    Compras;371,85
  rows: [[item, valor, grupo], [Café, 101.5, Bebidas], [Chá, 212.25, Bebidas], [Sabão, 40.1, Limpeza], [Rodo, 18, Limpeza]]

subtotals with no date among dated records:
  file: |
    Data;Descrição;Valor
    13/05/2024;Almoço;30
    14/05/2024;Táxi;20
    ;Viagem a Natal;50
    20/05/2024;Hotel;200
    21/05/2024;Voo;600
    ;Viagem a Recife;800
  rows:
    - [data, descricao, valor, grupo]
    - ["2024-05-13", Almoço, 30, Viagem a Natal]
    - ["2024-05-14", Táxi, 20, Viagem a Natal]
    - ["2024-05-20", Hotel, 200, Viagem a Recife]
    - ["2024-05-21", Voo, 600, Viagem a Recife]

one row that is the sum of all the others:
  file: "Loja;Vendas\nCentro;100\nPraia;200\nSerra;400\nRede;700\n"
  refused: ['"Rede" (line 5)']

three round figures are no reason to ask:
  file: "Loja;Vendas\nCentro;100\nPraia;200\nSerra;300\n"
  rows: [[loja, vendas], [Centro, 100], [Praia, 200], [Serra, 300]]

a balance among entries, however it is written:
  file: |
    Data;Histórico;Valor
    13/05/2024;SDO ANTERIOR;10,00
    14/05/2024;Saldo de salário;30,00
    14/05/2024;SALDO TOTAL DISPONÍVEL DIA;40,00
    15/05/2024;Tarifa;-5,00
    15/05/2024;Saldo em 15/05;35,00
  rows: [[data, historico, valor], ["2024-05-14", Saldo de salário, 30], ["2024-05-15", Tarifa, -5]]
