an open-data dump, all in quotes:
  file: |
    "ANO_ELEICAO";"DT_GERACAO";"SG_UF";"CD_MUNICIPIO";"NR_CPF_CANDIDATO";"DS_CARGO";"VR_DESPESA"
    "2022";"05/01/2023";"AC";"01392";"01234567890";"#NULO#";"1500,00"
    "2022";"05/01/2023";"SP";"71072";"-4";"Senador";",50"
  rows:
    - [ano_eleicao, dt_geracao, sg_uf, cd_municipio, nr_cpf_candidato, ds_cargo, vr_despesa]
    - [2022, "2023-01-05", AC, "01392", "01234567890", null, 1500]
    - [2022, "2023-01-05", SP, "71072", "-4", Senador, 0.5]

a weather station, with its details above:
  file: |
    REGIAO:;CO
    UF:;DF
    ESTACAO:;BRASILIA
    LATITUDE:;-15,789
    Data;Hora UTC;PRECIPITAÇÃO TOTAL, HORÁRIO (mm);TEMPERATURA (°C);
    2024/01/01;0000 UTC;,2;21,4;
    2024/01/01;0100 UTC;0;;
  rows:
    - [data, hora_utc, precipitacao_total_horario_mm, temperatura_c]
    - ["2024-01-01", 0000 UTC, 0.2, 21.4]
    - ["2024-01-01", 0100 UTC, 0, null]

a series by month, with the source as its last row:
  file: |
    Data;433 - Índice de preços - Var. % mensal
    01/2024;0,42
    02/2024;0,83
    03/2024;-0,16
    Fonte;Instituto de estatística
  rows: [[data, 433_indice_de_precos_var_pct_mensal], [2024-01, 0.42], [2024-02, 0.83], [2024-03, -0.16]]

a health table with one figure, a code in each name and notes:
  file: |
    Mortalidade - Sergipe
    Óbitos por Município
    Período:2022
    "Município";"Óbitos"
    "280030 ARACAJU";4012
    "280290 ITABAIANA";655
    " MUNICIPIO IGNORADO - SE";3
    "Total";4670
    Fonte: Secretaria de Saúde
    Nota: dados sujeitos a revisão; consulte o manual.
    &
  rows: [[municipio, obitos], [280030 ARACAJU, 4012], [280290 ITABAIANA, 655], [MUNICIPIO IGNORADO - SE, 3]]

one year, under a title that names the figure:
  file: |
    Tabela 7 - Frota
    Variável - Veículos registrados (Unidades)
    Brasil e Município;Ano
    ;2021
    Brasil;98213
    Açu (RN);41007
    Ipu (CE);57206
  rows: [[municipio, veiculos_registrados, uf, ano], [Açu (RN), 41007, RN, 2021], [Ipu (CE), 57206, CE, 2021]]

an income statement keeps its results:
  file: |
    Conta;Valor
    Receita bruta;150.320,45
    (-) Impostos;(22.548,07)
    Receita líquida;127.772,38
    (-) Custos;(80.100,00)
    Lucro bruto;47.672,38
  rows:
    - [conta, valor]
    - [Receita bruta, 150320.45]
    - [(-) Impostos, -22548.07]
    - [Receita líquida, 127772.38]
    - [(-) Custos, -80100]
    - [Lucro bruto, 47672.38]

sections, each with a subtotal under its own name:
  file: |
    Produto;Qtde;Valor
    BEBIDAS;;
    Café;2;37,80
    Chá;1;7,50
    Total Bebidas;3;45,30
    ;;
    LIMPEZA;;
    Sabão;4;20,00
    Total Limpeza;4;20,00
    ;;
    TOTAL GERAL;7;65,30
  rows: [[produto, qtde, valor, secao], [Café, 2, 37.8, BEBIDAS], [Chá, 1, 7.5, BEBIDAS], [Sabão, 4, 20, LIMPEZA]]

a summary and signatures under the total:
  file: |
    Data;Fornecedor;Documento;Valor
    13/05/2024;Acme;NF 12;100,00
    14/05/2024;Beta;NF 13;50,50
    ;;TOTAL A PAGAR;150,50
    ;;;
    Quantidade de títulos;2;;
    Ticket médio;75,25;;
    ;;;
    ______________;;______________;
    Tesouraria;;Diretoria;
  rows: [[data, fornecedor, documento, valor], ["2024-05-13", Acme, NF 12, 100], ["2024-05-14", Beta, NF 13, 50.5]]

a total for each day:
  file: |
    Data;Descrição;Valor
    13/05/2024;Almoço;30,00
    13/05/2024;Táxi;20,00
    13/05/2024;Total do dia;50,00
    14/05/2024;Hotel;200,00
    14/05/2024;Total do dia;200,00
  rows: [[data, descricao, valor], ["2024-05-13", Almoço, 30], ["2024-05-13", Táxi, 20], ["2024-05-14", Hotel, 200]]

a year's total among its months:
  file: |
    Ano;Mês;Vendas
    2023;Novembro;120
    2023;Dezembro;180
    2023;Total;300
    2024;Janeiro;90
    2024;Fevereiro;75
    2024;Total;165
  rows: [[ano, mes, vendas], [2023, Novembro, 120], [2023, Dezembro, 180], [2024, Janeiro, 90], [2024, Fevereiro, 75]]

a query tool's dashes under the header:
  file: |
    id|nome|saldo
    --|----|-----
    1|Ana|10.50
    2|Bia|NULL

    (2 linhas afetadas)
  rows: [[id, nome, saldo], [1, Ana, 10.5], [2, Bia, null]]

an unnamed index, and amounts that look like years:
  file: |
    ,nome,salario
    0,Ana,2000
    1,Bia,1950
    2,Caio,3100
  rows: [[coluna_1, nome, salario], [0, Ana, 2000], [1, Bia, 1950], [2, Caio, 3100]]

commas in names and titles do not separate:
  file: |
    Clientes ativos, por cidade
    Nome;Endereço
    Silva, Ana;Rua A, 10
    Souza, Bia;Rua B, 20
  rows: [[nome, endereco], ["Silva, Ana", "Rua A, 10"], ["Souza, Bia", "Rua B, 20"]]

an empty corner, and the total first:
  file: |
    ;Homens;Mulheres;Total
    Total;512;498;1010
    0 a 14 anos;112;101;213
    15 anos ou mais;400;397;797
  rows: [[coluna_1, homens, mulheres, total], [0 a 14 anos, 112, 101, 213], [15 anos ou mais, 400, 397, 797]]

a first record with words for its amount:
  file: |
    Cargo;Salário
    Diretor;a combinar
    Analista;4.500,00
    Caixa;1.800,00
  rows: [[cargo, salario, obs_salario], [Diretor, null, a combinar], [Analista, 4500, null], [Caixa, 1800, null]]
  warns: [line 2]

a blank line after every row:
  file: "nome;idade;uf\n\nAna;31;RN\n\nBia;;PE\n\nCaio;40;\n\n"
  rows: [[nome, idade, uf], [Ana, 31, RN], [Bia, null, PE], [Caio, 40, null]]

labels written once for several rows:
  file: |
    Loja;Produto;Vendas
    Centro;Café;10
    ;Chá;5
    ;Mate;8
    Centro Total;;23
    Praia;Café;7
    ;Chá;2
    Praia Total;;9
  rows: [[loja, produto, vendas], [Centro, Café, 10], [Centro, Chá, 5], [Centro, Mate, 8], [Praia, Café, 7], [Praia, Chá, 2]]

an optional first column is not filled in:
  file: |
    Apelido;Nome;Idade
    Nina;Ana;31
    ;Bia;28
    ;Caio;40
    Dudu;Davi;22
  rows: [[apelido, nome, idade], [Nina, Ana, 31], [null, Bia, 28], [null, Caio, 40], [Dudu, Davi, 22]]

a masked document is no footnote:
  file: |
    CPF;Nome;Cargo
    ***.123.456-**;Ana;Fiscal
    ***.987.654-**;Bia;
    * Dados de março
  rows: [[cpf, nome, cargo], ["***.123.456-**", Ana, Fiscal], ["***.987.654-**", Bia, null]]

a year written once for its months:
  file: |
    Ano;Mês;Índice
    2023;NOV;6735,55
    ;DEZ;6773,27
    2024;JAN;6801,72
    ;FEV;6858,17
  rows: [[ano, mes, indice], [2023, NOV, 6735.55], [2023, DEZ, 6773.27], [2024, JAN, 6801.72], [2024, FEV, 6858.17]]

a record of words after a blank line starts no table:
  file: |
    Nome;Ramal
    Ana;201
    Bia;202

    Caio;sem ramal
    Davi;305
  rows: [[nome, ramal, obs_ramal], [Ana, 201, null], [Bia, 202, null], [Caio, null, sem ramal], [Davi, 305, null]]
  warns: [line 5]
